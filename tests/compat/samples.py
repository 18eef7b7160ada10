"""Runs a release's command lines and its C program, and writes down what they give."""
import ast
import hashlib
import io
import os
import re
import runpy
import shlex
import subprocess

import numpy
from PIL import Image

WITHOUT_DEVICE = ("convert", "devices", "--version", "-h")
NUMBERS_SHOWN = 24  # Of an array. More would catch little more, and make the samples larger.
MESA_CACHE = (os.environ.get("MESA_SHADER_CACHE_DIR") or os.environ.get("XDG_CACHE_HOME")
              or os.path.expanduser("~/.cache"))


def prepare(release, folder, models):
    """Fills a folder with the inputs, and makes stored/ stand for the folder `models`."""
    runpy.run_path(str(release / "inputs.py"))["write"](folder)
    (folder / "stored").symlink_to(models)


def run(arguments, folder, environment=(), **options):
    """vksight's pipeline cache starts empty, but Mesa's is the one that all tests share. OpenBLAS's
    threads would spin for longer than most of these commands run."""
    variables = dict(os.environ, XDG_CACHE_HOME=str(folder / ".cache"),
                     MESA_SHADER_CACHE_DIR=MESA_CACHE, OPENBLAS_NUM_THREADS="1",
                     **dict(environment))
    return subprocess.run(arguments, cwd=folder, env=variables, capture_output=True, **options)


def run_program(program, folder, environment=()):
    done = run([program], folder, environment, text=True)
    if done.returncode or done.stderr:
        raise AssertionError(f"status {done.returncode} after\n{done.stdout[-600:]}\n{done.stderr}")
    return done.stdout


def command_lines(release):
    text = re.sub(r"\n +", " ", (release / "commands.txt").read_text(encoding="utf-8"))
    return [line for line in text.splitlines() if line and not line.startswith("#")]


def show_array(content):
    header, _, _ = content[10:].partition(b"\n")
    values = numpy.load(io.BytesIO(content)).ravel()
    count = min(len(values), NUMBERS_SHOWN)
    shown = [values[(2 * i + 1) * len(values) // (2 * count)].item() for i in range(count)]
    form = ".9g" if values.dtype.kind == "f" else "d"
    return (f"NumPy {content[6]}.{content[7]} {ast.literal_eval(header.decode())}, "
            f"mean magnitude {numpy.abs(values.astype(float)).mean():.9g}\n"
            + " ".join(format(value, form) for value in shown) + "\n")


def show_picture(path, exact):
    """A drawing may come to look better, but the result of an operator must stay."""
    with Image.open(path) as picture:
        if not exact:
            return f"a {picture.format} picture\n"
        digest = hashlib.sha256(picture.tobytes()).hexdigest()[:16]
        return f"a {picture.format} picture, {picture.mode}, {picture.size}, SHA-256 {digest}\n"


def show_bytes(content):
    return show_array(content) if content.startswith(b"\x93NUMPY") else content.decode("utf-8")


def show_file(path, command):
    if path.suffix in (".png", ".bmp", ".ppm"):
        return show_picture(path, exact=command == "apply")
    if path.suffix == ".avi":
        return f"a video that begins {path.read_bytes()[:4]}\n"
    return "a model\n" if path.suffix == ".yml" else show_bytes(path.read_bytes())


def without_what_varies(command, text):
    """Leaves out the machine, times, memory, and what the manual says may change."""
    text = re.sub(r"llvmpipe \(LLVM [^)]*\)", "llvmpipe", text)
    if command == "devices":
        lines = re.findall(r".*llvmpipe.*\n", text)
        return re.sub(r"\d+", "N", re.sub(r"\t[^\t]+\n", "\tDRIVER\n", "".join(lines)))
    if command == "bench":
        text = re.sub(r'("passes_ms": )\{("\w+": [\d.]+(, )?)+\}', r"\1{NAME: N, ...}", text)
        return re.sub(r'"(\w+_ms|\w+_spread|memory_bytes|gb_per_s|of_copy)": (\[.*?\]|[-+.e\d]+)',
                      lambda pair: re.sub(r"\d[-+.e\d]*", "N", pair[0]), text)
    if command == "--version":
        return re.sub(r"\d+", "N", text)
    if text.startswith("Usage: vksight "):
        return "help\n"
    return "a report\n" if command == "selftest" and text else text


def files_in(folder):
    return {path for path in folder.rglob("*")
            if path.is_file() and ".cache" not in path.relative_to(folder).parts}


def run_command(program, line, folder):
    """A failure's message may be reworded, so only the status and that there is one count."""
    words, _, source = line.partition(" < ")
    arguments = shlex.split(words)
    command = arguments[0]
    if command not in WITHOUT_DEVICE and "--device" not in arguments:
        arguments += ["--device", "llvmpipe"]
    before = files_in(folder)
    piped = (folder / source).read_bytes() if source else b""
    done = run([program, *arguments], folder, input=piped)
    messages = without_what_varies("", done.stderr.decode("utf-8"))
    if "Sanitizer" in messages or "runtime error" in messages:
        raise AssertionError(messages)
    if done.returncode and messages.startswith("vksight: "):
        messages = "a message\n"
    text = without_what_varies(command, show_bytes(done.stdout))
    text += f"-- status {done.returncode}, standard error:\n{messages}"
    for path in sorted(files_in(folder) - before):
        text += f"-- {path.relative_to(folder)}:\n{show_file(path, command)}"
    return text


def join(results):
    return "".join(f"$ vksight {line}\n{text}\n" for line, text in results.items())


def split(transcript):
    parts = re.split(r"^\$ vksight (.*)\n", transcript, flags=re.MULTILINE)
    return {line: text[:-1] for line, text in zip(parts[1::2], parts[2::2])}
