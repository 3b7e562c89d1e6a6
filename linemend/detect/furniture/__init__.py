"""Finds the page numbers, running headers and footers that a conversion left among the text.

Being found here removes nothing. It takes a line out of the way, so that the lines around it can be compared. It is
suggested for removal only if those two are then judged to be one paragraph, if another line of its series was, or if
the format itself marked it as furniture.
"""

from linemend.detect.furniture.setting_aside import Furniture, set_aside

__all__ = ["Furniture", "set_aside"]
