"""Starts the `codelearner` command."""

import gc


def run() -> None:
    # Importing makes no garbage, and looking for some would add a tenth to a short command.
    gc.disable()
    from codelearner.tui.commands import main

    gc.freeze()
    gc.enable()
    main(prog_name="codelearner")


if __name__ == "__main__":
    run()
