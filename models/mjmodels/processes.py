"""What worker processes share."""

import multiprocessing
import os
import threading


def end_with_parent() -> None:
    """A worker that outlived a killed command would write into the folders of its next start."""

    def watch() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
