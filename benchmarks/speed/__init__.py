"""Speed beside NoneBot2, over the OneBot wire. It reads /proc, so it needs Linux."""
