"""Writes part of a match as an MP4 or a GIF."""

import contextlib
import errno
import math
import os
import signal
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Final

from brainworks.core.clock import TICKS_PER_SECOND
from brainworks.core.errors import InputError, check_int, needs_extra
from brainworks.core.io.disk import FULL
from brainworks.core.io.files import check_new, publish, writing
from brainworks.core.system.progress import progress_bar
from brainworks.view.output.frames import Frames, FrameSettings
from brainworks.view.render.text import Image

with needs_extra("view"):
    import imageio_ffmpeg

MP4, GIF = ".mp4", ".gif"
DEFAULT_FPS: Final = {MP4: 30, GIF: 10}
MAX_FPS: Final = {MP4: 120, GIF: 50}  # browsers slow down a faster GIF
# Players need even sides, and the index first to start before the whole file has come.
H264: Final = (
    "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2 -movflags +faststart "
    "-c:v libx264 -preset veryfast -crf 20 -pix_fmt yuv420p"
)
LOSSLESS: Final = "-c:v libx264rgb -preset ultrafast -qp 0"
FIND_PALETTE: Final = "-vf palettegen=max_colors=96 -update 1"  # more add much size for little
USE_PALETTE: Final = "-lavfi paletteuse=dither=none:diff_mode=rectangle"  # dither does not compress


def check_video(path: Path, fps: int | None) -> int:
    """Return the frames a second. What would stop the video from being written fails here."""
    kind = path.suffix.lower()
    if kind not in DEFAULT_FPS:
        raise InputError(f"--out must end in .html, {MP4} or {GIF}, not {str(path)!r}.")
    rate = DEFAULT_FPS[kind] if fps is None else check_int("--fps", fps, 1, MAX_FPS[kind])
    check_new(path)
    return rate


def write_video(
    path: Path, frames: Frames, settings: FrameSettings, ticks: range, fps: int
) -> None:
    """The file appears only once it is whole."""
    with writing(path), tempfile.TemporaryDirectory(".partial", ".", path.parent) as name:
        folder, kind = Path(name), path.suffix.lower()
        width, height = settings.size
        source = f"-f rawvideo -pix_fmt rgb24 -s {width}x{height} -r {fps} -i -"
        pictures = _pictures(frames, settings, ticks, fps)
        if kind == MP4:
            _ffmpeg(folder, f"{source} {H264} video.mp4", pictures)
        else:  # in passes, or every frame would wait in memory for the palette
            _ffmpeg(folder, f"{source} {LOSSLESS} frames.mp4", pictures)
            with progress_bar("Choosing the GIF's colours") as progress:
                _ffmpeg(folder, f"-i frames.mp4 {FIND_PALETTE} palette.png")
                progress(0.5)
                _ffmpeg(folder, f"-i frames.mp4 -i palette.png {USE_PALETTE} video.gif")
        publish(folder / f"video{kind}", path)


def _pictures(frames: Frames, settings: FrameSettings, ticks: range, fps: int) -> Iterator[Image]:
    count = max(1, math.ceil(len(ticks) * fps / TICKS_PER_SECOND))
    with progress_bar("Drawing") as progress:
        for index in range(count):
            progress(index / count)
            yield frames.draw(ticks.start + index * TICKS_PER_SECOND / fps, settings)


def _ffmpeg(folder: Path, arguments: str, pictures: Iterable[Image] = ()) -> None:
    """It runs in a folder of ours, so that it never has to make sense of a user's file name."""
    try:
        command = [imageio_ffmpeg.get_ffmpeg_exe(), "-loglevel", "error", *arguments.split()]
    except RuntimeError as error:
        raise InputError(str(error)) from None
    with tempfile.TemporaryFile() as log:  # not in the folder, whose disk may be the one that fills
        ffmpeg = subprocess.Popen(command, stdin=subprocess.PIPE, stderr=log, cwd=folder)
        try:
            _feed(ffmpeg, pictures)
            status = ffmpeg.wait()
        finally:  # after an interruption it would write on, in a folder that is being removed
            ffmpeg.kill()
            ffmpeg.wait()
        log.seek(0)
        reason = log.read().decode("utf-8", "replace").strip()[-300:]
    if status < 0:
        reason = f"{signal.strsignal(-status)}. {reason}"
    if status or any(os.strerror(code) in reason for code in FULL):  # some versions end well then
        raise InputError(f"FFmpeg failed with status {status}. {reason}".strip())


def _feed(ffmpeg: subprocess.Popen[bytes], pictures: Iterable[Image]) -> None:
    assert ffmpeg.stdin
    try:
        for picture in pictures:
            ffmpeg.stdin.write(picture.tobytes())
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # it has died, and its log says why
            raise
    finally:
        with contextlib.suppress(OSError):
            ffmpeg.stdin.close()
