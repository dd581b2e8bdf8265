/* `refuse FEATURES COMMAND...` runs a command as a kernel without those features would:
   n for namespaces, l for Landlock, m for memfd, and a for PR_GET_AUXV, which came in Linux 6.4. */
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#define GET_AUXV 0x41555856

int main(int argc, char **argv) {
    if (argc < 3) return 2;
    struct sock_filter code[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, strchr(argv[1], 'n') ? SYS_unshare : -1u, 7, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, strchr(argv[1], 'l') ? SYS_landlock_create_ruleset : -1u, 6, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, strchr(argv[1], 'm') ? SYS_memfd_create : -1u, 5, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, strchr(argv[1], 'a') ? SYS_prctl : -1u, 0, 3),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, GET_AUXV, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EINVAL),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
    };
    struct sock_fprog filter = {sizeof code / sizeof *code, code};
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter)) return 2;
    execv(argv[2], argv + 2);
    return 2;
}
