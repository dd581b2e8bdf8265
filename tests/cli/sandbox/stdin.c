/* Reads the input "12\n" in each way that works with `program < 1.in`, and prints any that fails. */
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static int maps(int flags) {
    char *text = mmap(NULL, 3, PROT_READ, flags, 0, 0);
    return text != MAP_FAILED && !memcmp(text, "12\n", 3);
}

static int reads(int descriptor) {
    char text[4];
    return read(descriptor, text, 4) == 3 && !memcmp(text, "12\n", 3);
}

int main(void) {
    struct stat file;
    if (fstat(0, &file) || !S_ISREG(file.st_mode) || file.st_size != 3) puts("fstat");
    if (!reads(0)) puts("read");
    if (lseek(0, 0, SEEK_END) != 3 || lseek(0, 0, SEEK_SET) != 0 || !reads(0)) puts("lseek");
    if (!maps(MAP_PRIVATE) || !maps(MAP_SHARED)) puts("mmap");
    if (!reads(open("/dev/stdin", O_RDONLY))) puts("/dev/stdin");
    if (write(0, "x", 1) == 1 || write(open("/dev/stdin", O_WRONLY), "x", 1) == 1) puts("write");
    return 0;
}
