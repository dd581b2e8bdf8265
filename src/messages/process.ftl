
## How a run ended. Each follows "it" or "the program".

ending-exited = exited with code { $code }
ending-cpu = used more than { $seconds } s of CPU time
ending-wall = was still asleep or waiting after { $seconds } s on the wall clock
ending-memory = needed more than { $mib } MiB of memory
ending-output = printed more than { $mib } MiB
ending-scratch = wrote more than { $mib } MiB of files
ending-processes = started more than { $count ->
        [one] one process or thread
       *[other] { $count } processes or threads
    }
ending-segmentation-fault = crashed with a segmentation fault (SIGSEGV): it used memory that is not its own, as with a bad index or pointer
ending-bus-error = crashed with a bus error (SIGBUS): it used an address where there is no memory
ending-arithmetic = crashed with an arithmetic error (SIGFPE): most often a division or remainder by zero
ending-abort = crashed with an abort (SIGABRT): an assertion failed, an exception went uncaught, or memory was found damaged
ending-illegal-instruction = crashed with an illegal instruction (SIGILL): most often a function that ends without its return, or a null pointer
ending-broken-pipe = crashed with a broken pipe (SIGPIPE): it wrote to something that had stopped reading
ending-forbidden-call = crashed with a forbidden system call (SIGSYS): 32-bit programs cannot run here
ending-killed = crashed with a kill (SIGKILL): it killed itself, or the machine ran out of memory
ending-named-signal = crashed with { $name }
ending-numbered-signal = crashed with signal { $number }
