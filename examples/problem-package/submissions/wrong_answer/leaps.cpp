// Walks the board as a book is read, but no queen can go from 1 8 to 2 1.
#include <cstdio>
#include <cstring>

int main() {
    int games = 0;
    if (std::scanf("%d", &games) != 1) return 0;
    char reply[16];
    while (games--) {
        int cell = 0;
        do {
            std::printf("%d %d\n", cell / 8 % 8 + 1, cell % 8 + 1);
            std::fflush(stdout);
            cell++;
            if (std::scanf("%15s", reply) != 1) return 0;
        } while (std::strcmp(reply, "Done"));
    }
}
