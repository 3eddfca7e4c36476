// A binary search with a bug: it never guesses n.
#include <iostream>
#include <string>

int main() {
    int low = 1, high;
    std::cin >> high;
    for (std::string reply; reply != "correct";) {
        int guess = (low + high) / 2;
        std::cerr << "between " << low << " and " << high << "\n";
        std::cout << guess << std::endl;
        std::cin >> reply;
        (reply == "higher" ? low : high) = guess;
    }
}
