"""Where the program starts. It imports nothing slow until Ctrl-C is taken care of."""

import sys

CANNOT_OPEN, INTERRUPTED = 2, 130

# The catalogues may be the very thing that will not load, so this stands here, in both languages.
_CANNOT_LOAD = (
    "En af programmets egne filer mangler eller er i stykker. Installér gravhund igen.\n"
    "One of the program's own files is missing or broken. Install gravhund again. ({error})"
)


def main() -> None:
    """Runs the command line, and exits 130 without a traceback whenever Ctrl-C is pressed."""
    presses = []

    def interrupt(*_: object) -> None:
        presses.append(1)
        raise KeyboardInterrupt

    def complain(unraisable: "sys.UnraisableHookArgs") -> None:
        if unraisable.exc_type is not KeyboardInterrupt:
            sys.__unraisablehook__(unraisable)

    try:
        import signal

        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            signal.signal(signal.SIGINT, interrupt)
        sys.unraisablehook = complain
        try:
            from gravhund_cli.base.ctrl_c import ctrl_c_held

            with ctrl_c_held():
                from gravhund_cli.cli import main as program
            program.main()
        finally:
            signal.signal(signal.SIGINT, signal.SIG_IGN)  # there is nothing left to stop
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except Exception as error:
        if presses:  # a library that is interrupted as it loads may raise anything
            sys.exit(INTERRUPTED)
        if not isinstance(error, EOFError | ImportError):
            raise
        print(_CANNOT_LOAD.format(error=error), file=sys.stderr)
        sys.exit(CANNOT_OPEN)


if __name__ == "__main__":
    main()
