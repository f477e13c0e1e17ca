// More global memory than any machine has.
char cells[1ULL << 45];
int main(int argc, char**) {
    cells[argc] = 1;
    return cells[2];
}
