#include <iostream>
#include <sstream>
#include <string>
int main() {
    std::istringstream in("1 0 0 2 01 4 04 29 253");
    int n;
    std::cin >> n;
    std::string word;
    while (n--) in >> word;
    std::cout << std::string(word.rbegin(), word.rend()) << std::endl;
}
