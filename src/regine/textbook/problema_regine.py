"""ProblemaRegine N: print every way to place N queens, with `Regina` and `Scacchiera`."""

from regine.textbook.command_line import run
from regine.textbook.scacchiera import Scacchiera


def print_solutions(n: int) -> int:
    scacchiera = Scacchiera(n)
    scacchiera.trovaSoluzioni()
    return scacchiera.getSoluzioni()


def main() -> None:
    run("ProblemaRegine", print_solutions, smallest=2)


if __name__ == "__main__":
    main()
