"""A board with one queen in every row."""

from regine.textbook.regina import Regina


class Scacchiera:
    """A board of dim rows and columns. Every row's queen starts in column 0.

    >>> scacchiera = Scacchiera(3)
    >>> scacchiera.trovaSoluzioni()
    >>> scacchiera.getSoluzioni()
    0
    """

    def __init__(self, dim: int) -> None:
        if dim < 1:
            raise ValueError(f"a board needs at least one row, not {dim}")
        self.__dimensione = dim
        self.__regine = [Regina(self, riga) for riga in range(dim)]
        self.__soluzioni = 0

    def getDimensione(self) -> int:
        """The number of rows, and of columns."""
        return self.__dimensione

    def getRegina(self, r: int) -> Regina:
        """The queen of row r."""
        if not 0 <= r < self.__dimensione:
            raise IndexError(f"the board has no row {r}")
        return self.__regine[r]

    def getSoluzioni(self) -> int:
        """How many solutions have been found."""
        return self.__soluzioni

    def contieneRegina(self, r: int, c: int) -> bool:
        """Is there a queen in row r and column c? A square off the board has none."""
        return 0 <= r < self.__dimensione and self.__regine[r].getColonna() == c

    def incrementaSoluzioni(self) -> None:
        """Count one more solution."""
        self.__soluzioni += 1

    def trovaSoluzioni(self) -> None:
        """Find and print every solution."""
        self.__soluzioni = 0
        self.getRegina(0).cercaPosizione()

    def stampa(self) -> None:
        """Print the solution's number, then the board, then an empty line."""
        print("SOLUZIONE", self.__soluzioni)
        for r in range(self.__dimensione):
            squares = ["X" if self.contieneRegina(r, c) else "-" for c in range(self.__dimensione)]
            print(" ".join(squares))
        print()
