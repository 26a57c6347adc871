import errno
import os
import sys

import pytest

from mctsplay.sgf import Document, Taken, create_new, create_numbered, load, read, write_atomic, write_new


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    path = tmp_path / "a.sgf"
    path.write_text("old")

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space") as caught:
        write_atomic(path, "new")
    assert caught.value.filename == str(path)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX links and permissions")
def test_links_and_permissions_survive(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_text("old")
    real.chmod(0o640)
    link.symlink_to(real)
    write_atomic(link, "new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (True, "new", 0o640)


def test_new_files_never_replace_old_ones(tmp_path):
    path = tmp_path / "a.sgf"
    assert [create_numbered(path, text).name for text in "xyz"] == ["a.sgf", "a-2.sgf", "a-3.sgf"]
    with pytest.raises(FileExistsError):
        create_new(path, "other")
    with pytest.raises(Taken):
        write_new(path, "other")
    write_new(path, "x")
    assert (path.read_text(), len(list(tmp_path.iterdir()))) == ("x", 3)


def edited(path, content):
    path.write_bytes(content)
    document = Document(read(path), path)
    document.collection.record().root.comment = "mine"
    return document


def test_saving_one_game_keeps_the_others(tmp_path):
    path = tmp_path / "a.sgf"
    document = edited(path, b"(;PB[one])(;PB[two])")
    assert document.save() == document.save() == path
    assert (load(path).root.comment, load(path, number=2).black) == ("mine", "two")


def test_a_file_that_changed_meanwhile_is_left_alone(tmp_path):
    document = edited(tmp_path / "a.sgf", b"(;PB[one])")
    (tmp_path / "a.sgf").write_text("(;PB[someone else])")
    assert document.save().name == document.save().name == "a-2.sgf"
    assert load(tmp_path / "a.sgf").black == "someone else"


@pytest.mark.parametrize(("name", "content"), [("a.txt", b"f5d6"), ("a.sgf", b"(;PB[Wei\xdf])")])
def test_a_file_that_saving_could_harm_is_left_alone(tmp_path, name, content):
    saved = edited(tmp_path / name, content).save()
    assert ((tmp_path / name).read_bytes(), load(saved).root.comment) == (content, "mine")
