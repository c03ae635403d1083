"""Text on pictures, in a 5 x 7 font of capitals."""

import functools
from typing import Final, Literal

import numpy as np
from numpy.typing import NDArray

Image = NDArray[np.uint8]  # [height, width, 3]
Colour = tuple[int, int, int]

WHITE: Final = (255, 255, 255)
GLYPH_WIDTH, GLYPH_HEIGHT = 5, 7  # pixels at scale 1
ADVANCE: Final = GLYPH_WIDTH + 1

# After each character come its rows from the top, each a base 32 digit whose bits are the pixels.
_GLYPHS: Final = """
    Aehhvhhh Buhhuhhu Cehggghe Duhhhhhu Evgguggv Fvgguggg Gehgnhhf Hhhhvhhh Ie44444e J72222ic
    Khikokih Lggggggv Mhrllhhh Nhpljhhh Oehhhhhe Puhhuggg Qehhhlid Ruhhukih Sfgge11u Tv444444
    Uhhhhhhe Vhhhhha4 Whhhllrh Xhha4ahh Yhha4444 Zv1248gv 0ehhhhhe 14c4444e 2eh1248v 3u11e11u
    426aiv22 5vgu11he 668guhhe 7v124888 8ehhehhe 9ehhf12c .0000004 ,0000448 :0040040 ;0040448
    -000e000 +044v440 =00v0v00 _000000v /11248gg (2488842 )8422248 [e88888e ]e22222e <0248420
    >0842480 !4444404 ?eh12404 %pp248jj '4400000 "aa00000 *04lel40 #aavavaa |4444444 °ciic000
"""
_FONT: Final = {
    word[0]: np.array(
        [[int(row, 32) >> (5 - x) & 1 for x in range(1, 6)] + [0] for row in word[1:]]
    )
    for word in [*_GLYPHS.split(), " 0000000"]
}


def text_width(text: str, scale: int = 1) -> int:
    return max(len(text) * ADVANCE - 1, 0) * scale


def draw_text(
    image: Image,
    text: str,
    x: int,
    y: int,
    colour: Colour = WHITE,
    scale: int = 1,
    align: Literal["left", "centre", "right"] = "left",
    shadow: bool = True,
) -> None:
    """Draw one line whose top is at `y`. What falls outside the image is left out."""
    if not text:
        return
    x -= text_width(text, scale) * ("left", "centre", "right").index(align) // 2
    rows, columns = _pixels(text, scale)
    drop = (scale + 1) // 2
    for shift, ink in [(drop, (0, 0, 0)), (0, colour)][not shadow :]:
        down, across = rows + (y + shift), columns + (x + shift)
        inside = (down >= 0) & (down < image.shape[0]) & (across >= 0) & (across < image.shape[1])
        image[down[inside], across[inside]] = ink


@functools.lru_cache(maxsize=512)
def _pixels(text: str, scale: int) -> tuple[NDArray[np.intp], ...]:
    line = np.hstack([_FONT.get(letter, _FONT["?"]) for letter in text.upper()])
    return np.nonzero(line.repeat(scale, axis=0).repeat(scale, axis=1))
