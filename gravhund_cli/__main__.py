"""Where the program starts. It imports nothing slow until Ctrl-C is taken care of."""

import sys

INTERRUPTED = 130


def main() -> None:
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
    except Exception:
        if presses:  # a library that is interrupted as it loads may raise anything
            sys.exit(INTERRUPTED)
        raise


if __name__ == "__main__":
    main()
