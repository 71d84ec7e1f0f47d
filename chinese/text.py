"""Folds the many ways of typing a text into one, without moving any character."""

# Each traditional character is followed by its simplified form.
_TRADITIONAL = """
週周 點点 號号 禮礼 時时 鐘钟 鍾钟 後后 個个 箇个 這这 兩两 倆俩 萬万 億亿 歲岁 節节 曆历 歷历 農农 陰阴
陽阳 閏闰 臘腊 舊旧 國国 慶庆 聖圣 誕诞 勞劳 動动 婦妇 兒儿 師师 親亲 樹树 軍军 雙双 復复 複复 黨党 驚惊
蟄蛰 穀谷 滿满 種种 處处 龍龙 頭头 擡抬 裡里 裏里 間间 當当 現现 從从 開开 為为 爲为 過过 來来 內内 約约
許许 會会 幾几 說说 連连 續续 結结 數数 終终 單单 際际 幫帮 記记 設设 鬧闹 刪删 請请 們们 氣气 聞闻 帳帐 歸归 類类 預预
賬账 報报 錢钱 塊块 圓圆 麼么 麽么 嗎吗 沒没 別别 給给 訂订 買买 賣卖 飯饭 藥药 覺觉 煉炼 鍊炼 練练 課课
學学 電电 話话 訊讯 發发 髮发 見见 視视 計计 劃划 畫画 務务 辦办 議议 題题 問问 詢询 尋寻 誰谁 還还 對对
錯错 確确 認认 暫暂 啟启 啓启 關关 閉闭 換换 遲迟 緩缓 條条 項项 樣样 煩烦 謝谢 妳你 媽妈 爺爷 員员 組组
羣群 與与 於于 無无 應应 該该 讓让 將将 經经 總总 統统 費费 資资 車车 機机 鐵铁 飛飞 場场 館馆 樓楼 線线
門门 廳厅 區区 縣县 東东 廣广 臺台 灣湾 溫温 風风 雲云 預预 熱热 傘伞 簽签 籤签 績绩 銷销 額额 餘余 筆笔
類类 導导 匯汇 彙汇 轉转 帶带 紅红 獎奖 賺赚 繳缴 貸贷 銀银 幣币 購购 醫医 療疗 檢检 體体 運运 遊游 戲戏
樂乐 書书 寫写 讀读 聽听 語语 譯译 圖图 網网 頁页 碼码 郵邮 遞递 長长 進进 遠远 邊边 僅仅 歡欢 響响 鈴铃
聲声 喚唤 錄录 備备 顯显 詳详 細细 級级 權权 戶户 稱称 誤误 補补 調调 準准 隻只 愛爱 實实 產产 業业 廠厂
價价 貨货 貓猫 澆浇 掃扫 淨净 臨临 陸陆 漢汉 華华 紀纪 護护 詞词 麵面 雞鸡 魚鱼 飲饮 壓压 試试 驗验 參参
選选 擇择 舉举 講讲 談谈 論论 閱阅 態态 狀状 麗丽 義义 習习 燈灯 鎖锁 鑰钥 裝装 辭辞 職职 領领 闆板 喫吃
納纳 稅税 屆届 晝昼 禱祷 佔占 並并 減减 幹干 夠够
"""

_FOLDED = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},
    **{ord(space): ord(" ") for space in "\u3000\u00a0\u2002\u2003\u2005\u2009\u202f"},
    **{ord(pair[0]): ord(pair[1]) for pair in _TRADITIONAL.split()},
    ord("∶"): ord(":"),
    ord("︰"): ord(":"),
    ord("○"): ord("〇"),
    ord("İ"): ord("i"),  # the one letter that lower() turns into two
}


def fold(text: str) -> str:
    """Half-width, simplified and lower case. A span in the result is the same span in `text`."""
    return text.translate(_FOLDED).lower()
