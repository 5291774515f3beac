"""Small right programs in each language, as students write them."""

PYTHON = """
import itertools, sys
n, total = int(input("Enter n: ")), 0
for columns in itertools.permutations(range(n)):
    rising = {r + c for r, c in enumerate(columns)}
    if len(rising) == len({r - c for r, c in enumerate(columns)}) == n:
        total += 1
        print(*columns)
print("Numero di soluzioni:", total)
"""

ONE_DIAGONAL = PYTHON.replace("len(rising) == ", "")

C = """
#include <stdio.h>
#include <stdlib.h>
int n, found, columns[20];
void place(int row) {
    if (row == n) {
        printf("Solution %d:", ++found);
        for (int r = 0; r < n; r++) printf(" %d", columns[r] + 1);
        puts("");
    }
    for (int c = 0; row < n && c < n; c++) {
        int safe = 1;
        for (int r = 0; r < row; r++) safe &= columns[r] != c && abs(columns[r] - c) != row - r;
        if (safe) columns[row] = c, place(row + 1);
    }
}
int main(int count, char **words) { n = atoi(words[1]); place(0); puts("Time: 3 ms"); return 0; }
"""

JAVA = """
package esercizio;
public class ProblemaRegine {
    public static void main(String[] args) { new Scacchiera(Integer.parseInt(args[0])).cerca(0); }
}
"""

JAVA_HELPER = """
package esercizio;
class Scacchiera {
    int n, trovate, colonne[] = new int[20];
    Scacchiera(int n) { this.n = n; }
    void cerca(int riga) {
        if (riga == n) {
            System.out.println("SOLUZIONE " + ++trovate);
            for (int r = 0; r < n; r++)
                System.out.println("- ".repeat(colonne[r]) + "X" + " -".repeat(n-1-colonne[r]));
        }
        for (int c = 0; riga < n && c < n; c++) {
            boolean libera = true;
            for (int r = 0; r < riga; r++)
                libera &= colonne[r] != c && Math.abs(colonne[r] - c) != riga - r;
            if (libera) { colonne[riga] = c; cerca(riga + 1); }
        }
    }
}
"""
