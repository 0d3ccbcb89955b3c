"""The system calls that the sandbox knows, as `name:x86_64:aarch64`. All others are refused."""

import os

# These touch only the caller itself and what it already has open, or look at a file's metadata.
_HARMLESS = """
    read:0:63 write:1:64 readv:19:65 writev:20:66 pread64:17:67 pwrite64:18:68 preadv:295:69
    pwritev:296:70 lseek:8:62 close:3:57 close_range:436:436 dup:32:23 dup2:33: dup3:292:24
    pipe:22: pipe2:293:59 sendfile:40:71 splice:275:76 ftruncate:77:46 fallocate:285:47
    fsync:74:82 fdatasync:75:83 fadvise64:221:223
    stat:4: fstat:5:80 lstat:6: newfstatat:262:79 statx:332:291 statfs:137:43 fstatfs:138:44
    access:21: faccessat:269:48 faccessat2:439:439 readlink:89: readlinkat:267:78
    getdents64:217:61 getcwd:79:17 chdir:80:49 fchdir:81:50 umask:95:166
    poll:7: ppoll:271:73 select:23: pselect6:270:72 epoll_create:213: epoll_create1:291:20
    epoll_ctl:233:21 epoll_wait:232: epoll_pwait:281:22 eventfd2:290:19 recvfrom:45:207
    recvmsg:47:212 sendto:44:206 getsockname:51:204 getsockopt:55:209
    brk:12:214 munmap:11:215 mprotect:10:226 madvise:28:233 msync:26:227 mincore:27:232
    membarrier:324:283
    futex:202:98 set_robust_list:273:99 set_tid_address:218:96 rseq:334:293 arch_prctl:158:
    sched_yield:24:124 sched_getaffinity:204:123 sched_getparam:143:121
    sched_getscheduler:145:120 sched_get_priority_max:146:125 sched_get_priority_min:147:126
    getpriority:140:141 getcpu:309:168
    rt_sigaction:13:134 rt_sigprocmask:14:135 rt_sigreturn:15:139 rt_sigpending:127:136
    rt_sigsuspend:130:133 rt_sigtimedwait:128:137 sigaltstack:131:132 restart_syscall:219:128
    pause:34: alarm:37: getitimer:36:102 setitimer:38:103
    nanosleep:35:101 clock_nanosleep:230:115 clock_gettime:228:113 clock_getres:229:114
    gettimeofday:96:169 time:201: times:100:153 getrusage:98:165 getrlimit:97:163
    setrlimit:160:164
    getpid:39:172 getppid:110:173 gettid:186:178 getpgrp:111: getuid:102:174 geteuid:107:175
    getgid:104:176 getegid:108:177 getresuid:118:148 getresgid:120:150 getgroups:115:158
    uname:63:160 sysinfo:99:179 getrandom:318:278 exit:60:93 exit_group:231:94 wait4:61:260
    waitid:247:95
"""
# These change folders, which every version of Landlock guards.
_GUARDED_BY_LANDLOCK = """
    creat:85: mkdir:83: mkdirat:258:34 rmdir:84: unlink:87: unlinkat:263:35 rename:82:
    renameat:264:38 renameat2:316:276
"""
# The filters decide on these one by one.
_CHECKED = """
    open:2: openat:257:56 mmap:9:222 mremap:25:216 ioctl:16:29 fcntl:72:25 prctl:157:167
    prlimit64:302:261 socketpair:53:199 clone:56:220 fork:57: vfork:58: execve:59:221
    kill:62:129 tkill:200:130 tgkill:234:131 pidfd_open:434:434 capget:125:90
    sched_setaffinity:203:122 memfd_create:319:279 capset:126:91 seccomp:317:277
    landlock_create_ruleset:444:444 landlock_add_rule:445:445 landlock_restrict_self:446:446
"""

# Per machine: its column above, and the kernel's AUDIT_ARCH value.
MACHINES = {"x86_64": (1, 0xC000003E), "aarch64": (2, 0xC00000B7)}
_COLUMN, ARCHITECTURE = MACHINES.get(os.uname().machine, (1, 0))


def numbers(table: str, column: int = _COLUMN) -> dict[str, int]:
    """Read one machine's column of a table, leaving out the calls that it lacks."""
    rows = [entry.split(":") for entry in table.split()]
    return {row[0]: int(row[column]) for row in rows if row[column]}


ALLOWED = numbers(_HARMLESS + _GUARDED_BY_LANDLOCK)
NUMBER = ALLOWED | numbers(_CHECKED)
