// Tracks every possible king, and pushes them down the board row by row.
#include <cstdio>
#include <cstdlib>
#include <cstring>

static bool has(const char *reply, const char *word) { return std::strstr(reply, word); }

static void play() {
    int row = 1, column = 1;
    bool kings[10][10] = {};
    for (int r = 1; r <= 8; r++)
        for (int c = 1; c <= 8; c++) kings[r][c] = r != row || c != column;
    for (char reply[16];;) {
        std::printf("%d %d\n", row, column);
        std::fflush(stdout);
        if (std::scanf("%15s", reply) != 1) std::exit(0);
        if (has(reply, "Done")) return;

        int down = has(reply, "Down") - has(reply, "Up");
        int right = has(reply, "Right") - has(reply, "Left");
        bool next[10][10] = {};
        for (int r = 1; r <= 8; r++)
            for (int c = 1; c <= 8; c++) {
                bool seen = r == row || c == column || std::abs(r - row) == std::abs(c - column);
                next[r][c] = kings[r - down][c - right] && !seen;
            }
        std::memcpy(kings, next, sizeof kings);

        // Stand above the leftmost king of the next row, or step down if it has none.
        int below = 1;
        while (below <= 8 && !kings[row + 1][below]) below++;
        if (below <= 8) column = below;
        else row++;
    }
}

int main() {
    int games = 0;
    if (std::scanf("%d", &games) != 1) return 0;
    while (games--) play();
}
