package dauber;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs one Java program on case after case in one JVM. The messages are described in judge/hosted.rs. */
public final class Host {
    private static final int OLDEST_JDK = 11;
    private static final int NEWEST_JDK = 25;

    private Host() {}

    /** The arguments are the program's folder and its main class. */
    public static void main(String[] args) throws IOException, InterruptedException {
        DataInputStream questions = new DataInputStream(new BufferedInputStream(new FileInputStream(FileDescriptor.in)));
        FileOutputStream answers = new FileOutputStream(FileDescriptor.out);
        int version = Runtime.version().feature();
        Program program = Program.read(Path.of(args[0]));
        if (version < OLDEST_JDK || version > NEWEST_JDK || !program.isPlain()) {
            answers.write(message(List.of(bytes("declined"))));
            return;
        }
        while (true) {
            ByteBuffer question = ByteBuffer.wrap(questions.readNBytes(questions.readInt()));
            boolean isHeldOpen = text(field(question)).equals("held");
            Run run = new Run(Integer.parseInt(text(field(question))), field(question), isHeldOpen);
            List<String> arguments = new ArrayList<>();
            while (question.hasRemaining()) {
                arguments.add(text(field(question)));
            }
            answers.write(message(run.of(program.newLoader(), args[1], arguments.toArray(new String[0]))));
        }
    }

    static byte[] bytes(Object value) {
        return value.toString().getBytes(StandardCharsets.UTF_8);
    }

    private static String text(byte[] bytes) {
        return new String(bytes, StandardCharsets.UTF_8);
    }

    private static byte[] field(ByteBuffer message) {
        byte[] field = new byte[message.getInt()];
        message.get(field);
        return field;
    }

    private static byte[] message(List<byte[]> fields) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.writeInt(0);
        for (byte[] field : fields) {
            out.writeInt(field.length);
            out.write(field);
        }
        return ByteBuffer.wrap(bytes.toByteArray()).putInt(0, bytes.size() - Integer.BYTES).array();
    }
}
