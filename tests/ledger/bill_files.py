"""Made-up exports in each provider's layout."""

import io
from datetime import timedelta, timezone

import pyzipper
from sqlalchemy import select

from storage.identity import Chat
from storage.tables.ledger import COUNTED, EntryRow

BOOK = Chat("local", "zhang", is_group=False)

WECHAT_HEADER = "交易时间,交易类型,交易对方,商品,收/支,金额(元),支付方式,当前状态,交易单号,商户单号,备注"
WECHAT_ROWS = [
    '2026-02-01 08:15:42,商户消费,星巴克,"拿铁",支出,¥38.00,零钱,支付成功,4200000000202602010000000011\t,A1\t,"/"',
    '2026-02-03 12:00:07,商户消费,"老王"家电🔌,"冰箱,含安装",支出,"¥1,020.00",零钱,已退款(￥20.00),4200000000202602030000000022\t,A2\t,/',
    "2026-02-14 09:30:11,商户消费-退款,老王家电,/,收入,¥20.00,零钱,已退款￥20.00,5000000000202602140000000033\t,/,/",
    "2026-02-15 20:01:59,微信红包,小李,/,收入,¥8.88,/,已存入零钱,1000000000202602150000000044\t,/,/",
    "2026-02-20 10:10:10,零钱提现,某银行,/,/,¥500.50,某银行,提现已到账,2000000000202602200000000055\t,/,服务费¥0.50",
    "2026-02-21 11:11:11,零钱充值,某银行,/,/,¥300.00,某银行,充值完成,1100000000202602210000000066\t,/,已优惠¥1.00",
]
WECHAT_SUMS = (3800 + 102000 - 2000 + 50, 888)
ALIPAY_HEADER = (
    "交易时间,交易分类,交易对方,对方账号,商品说明,收/支,金额,收/付款方式,交易状态,交易订单号,商家订单号,备注,"
)


def wechat(rows=WECHAT_ROWS):
    notes = ["微信支付账单明细,,,", "微信昵称：[张三],,,", ",,,", "--------微信支付账单明细列表--------,,,"]
    return "\n".join([*notes, WECHAT_HEADER, *rows, ""])


def alipay(*rows):
    return "\n".join(["-" * 40, "导出信息：", ALIPAY_HEADER, *rows, "-" * 40, "收入：1笔,1.00元"]).encode(
        "gbk"
    )


def purchase(number, at="2026-02-01 08:15:42", amount="38.00", party="星巴克", status="支付成功"):
    return f"{at},商户消费,{party},/,支出,¥{amount},零钱,{status},42000000002026020{number:010}1\t,/,/"


def zipped(files, password=None):
    packed = io.BytesIO()
    cipher = pyzipper.WZ_AES if password else None
    with pyzipper.AESZipFile(packed, "w", pyzipper.ZIP_DEFLATED, encryption=cipher) as archive:
        archive.setpassword(password and password.encode())
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def run(importer, bill, book=BOOK, **options):
    data = bill.encode() if isinstance(bill, str) else bill
    zone = timezone(timedelta(hours=8))
    return importer.run(book, data, file_name="账单.csv", member_name="张三", zone=zone, **options)


def counted(database):
    with database.read() as session:
        return session.scalars(select(EntryRow).where(COUNTED).order_by(EntryRow.number)).all()
