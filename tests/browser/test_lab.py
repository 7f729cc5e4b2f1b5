import shutil

from rejectlab.notebooks import BOOK

from .driving import jupyter_lab, watched_page
from .student import CHAPTER, work_through_chapter


def test_a_student_works_through_a_chapter_in_jupyterlab(browser, tmp_path):
    shutil.copy(BOOK / CHAPTER, tmp_path)
    with jupyter_lab(tmp_path) as address, watched_page(browser) as page:
        work_through_chapter(page, address(CHAPTER))
