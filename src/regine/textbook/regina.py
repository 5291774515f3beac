"""A queen that looks for a safe square in her own row."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from regine.textbook.scacchiera import Scacchiera


class Regina:
    """The queen of one row of a board. She starts in column 0.

    >>> from regine.textbook import Scacchiera
    >>> scacchiera = Scacchiera(4)
    >>> scacchiera.getRegina(0).attaccaRegina(scacchiera.getRegina(1))
    True
    """

    def __init__(self, scacchiera: Scacchiera, riga: int) -> None:
        self.__scacchiera = scacchiera
        self.__riga = riga
        self.__colonna = 0

    def getRiga(self) -> int:
        """Her row."""
        return self.__riga

    def getColonna(self) -> int:
        """Her column."""
        return self.__colonna

    def setColonna(self, colonna: int) -> None:
        """Move her along her row."""
        self.__colonna = colonna

    def isUltima(self) -> bool:
        """Is she in the last row?"""
        return self.__riga == self.__scacchiera.getDimensione() - 1

    def nextRegina(self) -> Regina | None:
        """The queen of the next row, or None if she is the last."""
        if self.isUltima():
            return None
        return self.__scacchiera.getRegina(self.__riga + 1)

    def attaccaRegina(self, reg: Regina) -> bool:
        """Does she share a column or a diagonal with another queen of the same board?"""
        rows_apart = abs(self.__riga - reg.getRiga())
        columns_apart = abs(self.__colonna - reg.getColonna())
        return reg is not self and (columns_apart == 0 or columns_apart == rows_apart)

    def attaccaReginePrecedenti(self) -> bool:
        """Does she attack a queen in one of the rows above?"""
        precedenti = (self.__scacchiera.getRegina(riga) for riga in range(self.__riga))
        return any(self.attaccaRegina(reg) for reg in precedenti)

    def cercaPosizione(self) -> None:
        """Try each column, and from each safe one let the queens below do the same.

        The queens above must already stand so that none attacks another.
        """
        for colonna in range(self.__scacchiera.getDimensione()):
            self.setColonna(colonna)
            if self.attaccaReginePrecedenti():
                continue
            prossima = self.nextRegina()
            if prossima is None:
                self.__scacchiera.incrementaSoluzioni()
                self.__scacchiera.stampa()
            else:
                prossima.cercaPosizione()
