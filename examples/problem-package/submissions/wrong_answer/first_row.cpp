// Never leaves the first row, so the king runs for ever. Any test rejects it.
#include <cstdio>
#include <cstring>

int main() {
    int games = 0;
    if (std::scanf("%d", &games) != 1) return 0;
    char reply[16];
    while (games--) {
        int column = 0;
        do {
            std::printf("1 %d\n", column++ % 8 + 1);
            std::fflush(stdout);
            if (std::scanf("%15s", reply) != 1) return 0;
        } while (std::strcmp(reply, "Done"));
    }
}
