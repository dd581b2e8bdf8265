package dauber;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.Charset;
import java.util.List;

/** One case, with its own thread, streams and classes. */
public final class Run {
    private static final int MOST_STDERR = 16 << 10;
    /** Larger than any JDK's own buffer, so that whatever that could lose is noticed here. */
    private static final int BUFFER = 1 << 14;
    private static Run current;

    private final Output stdout;
    private final Output stderr = new Output(MOST_STDERR);
    private final Input stdin;
    /** Once the program has ended, nothing that it still does counts. */
    private Integer exitCode;
    private boolean isUnclear;

    Run(int mostOutput, byte[] input, boolean isHeldOpen) {
        stdout = new Output(mostOutput);
        stdin = new Input(input, isHeldOpen);
    }

    /** The program's calls to System.exit come here. */
    public static void exit(int code) {
        current.end(code);
        throw new Ended();
    }

    /** Returns the fields of the answer. */
    List<byte[]> of(ClassLoader loader, String mainClass, String[] arguments) throws IOException, InterruptedException {
        current = this;
        System.setIn(new BufferedInputStream(stdin));
        System.setOut(stdout.asStandardStream("stdout"));
        System.setErr(stderr.asStandardStream("stderr"));
        Thread thread = new Thread("main") {
            @Override
            public void run() {
                end(callMain(loader, mainClass, arguments));
            }
        };
        long start = System.nanoTime();
        thread.start();
        thread.join();
        // The program has one thread, so it used no more CPU time than this.
        long microseconds = (System.nanoTime() - start) / 1000;
        long memory = Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
        if (isUnclear || exitCode == null) {
            return List.of(Host.bytes("unclear"));
        }
        return List.of(Host.bytes("ended"), Host.bytes(exitCode), Host.bytes(microseconds), Host.bytes(memory),
                stdout.bytes.toByteArray(), stderr.bytes.toByteArray());
    }

    private static int callMain(ClassLoader loader, String mainClass, String[] arguments) {
        try {
            Method main = Class.forName(mainClass, true, loader).getMethod("main", String[].class);
            if (!Modifier.isStatic(main.getModifiers())) {
                return 1;
            }
            main.setAccessible(true);
            main.invoke(null, (Object) arguments);
            return 0;
        } catch (ReflectiveOperationException | Error failure) {
            return 1;
        }
    }

    private void end(int code) {
        if (exitCode == null) {
            // How much of an unflushed output is lost depends on the JDK.
            int flushed = stdout.bytes.size() + stderr.bytes.size();
            System.out.flush();
            System.err.flush();
            isUnclear |= stdout.bytes.size() + stderr.bytes.size() != flushed;
            exitCode = code;
        }
    }

    private Ended giveUp() {
        isUnclear |= exitCode == null;
        return new Ended();
    }

    /** Unwinds the program's thread. */
    private static final class Ended extends Error {
        private static final long serialVersionUID = 1;
    }

    private final class Input extends InputStream {
        private final ByteArrayInputStream bytes;
        private final boolean isHeldOpen;

        Input(byte[] input, boolean isHeldOpen) {
            this.bytes = new ByteArrayInputStream(input);
            this.isHeldOpen = isHeldOpen;
        }

        @Override
        public int read() {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] into, int offset, int length) {
            if (isHeldOpen && length > 0 && bytes.available() == 0) {
                throw giveUp();
            }
            return bytes.read(into, offset, length);
        }

        @Override
        public int available() {
            return bytes.available();
        }
    }

    private final class Output extends OutputStream {
        private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        private final int room;

        Output(int room) {
            this.room = room;
        }

        PrintStream asStandardStream(String name) throws IOException {
            String older = System.getProperty("sun.".concat(name).concat(".encoding"), Charset.defaultCharset().name());
            String encoding = System.getProperty(name.concat(".encoding"), older);
            return new PrintStream(new BufferedOutputStream(this, BUFFER), true, encoding);
        }

        @Override
        public void write(int one) {
            write(new byte[] {(byte) one}, 0, 1);
        }

        @Override
        public void write(byte[] from, int offset, int length) {
            if (exitCode != null || bytes.size() + length > room) {
                throw giveUp();
            }
            bytes.write(from, offset, length);
        }
    }
}
