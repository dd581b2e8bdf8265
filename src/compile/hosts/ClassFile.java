package dauber;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The constant pool of a class file, which names everything that the class can reach (JVM specification, 4.4). */
final class ClassFile {
    private static final int COUNT_OFFSET = 8;
    private static final int UTF8 = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    private static final int CLASS = 7;
    private static final int FIELD = 9;
    private static final int INTERFACE_METHOD = 11;
    /** The size of an entry after its tag, by tag. */
    private static final int[] SIZES = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    private final ByteBuffer bytes;
    /** Where each entry's tag is. An index that is not used has 0. */
    private final int[] offsets;
    private final String[] texts;
    private final int end;

    ClassFile(byte[] content) throws IOException {
        bytes = ByteBuffer.wrap(content);
        offsets = new int[bytes.getChar(COUNT_OFFSET)];
        texts = new String[offsets.length];
        int at = COUNT_OFFSET + 2;
        for (int index = 1; index < offsets.length; index++) {
            int tag = content[at];
            offsets[index] = at++;
            if (tag == UTF8) {
                texts[index] = new DataInputStream(new ByteArrayInputStream(content, at, content.length - at)).readUTF();
                at += 2 + bytes.getChar(at);
            }
            at += SIZES[tag];
            index += tag == LONG || tag == DOUBLE ? 1 : 0;
        }
        end = at;
    }

    boolean mentions(String text) {
        return Arrays.asList(texts).contains(text);
    }

    /** As in java/lang/String. An array stands for its elements. */
    List<String> classes() {
        List<String> classes = new ArrayList<>();
        for (int index = 1; index < offsets.length; index++) {
            if (tag(index) == CLASS) {
                String name = texts[operand(index, 0)];
                if (!name.startsWith("[")) {
                    classes.add(name);
                } else if (name.endsWith(";")) {
                    classes.add(name.substring(name.indexOf('L') + 1, name.length() - 1));
                }
            }
        }
        return classes;
    }

    /** As in java/lang/System.exit:(I)V. */
    List<String> members() {
        List<String> members = new ArrayList<>();
        for (int index = 1; index < offsets.length; index++) {
            if (isMember(index)) {
                members.add(member(index));
            }
        }
        return members;
    }

    /** The class file, with one static method taken from another class. */
    byte[] redirecting(String method, String owner) throws IOException {
        ByteBuffer changed = ByteBuffer.wrap(bytes.array().clone()).putChar(COUNT_OFFSET, (char) (offsets.length + 2));
        for (int index = 1; index < offsets.length; index++) {
            if (isMember(index) && member(index).equals(method)) {
                changed.putChar(offsets[index] + 1, (char) (offsets.length + 1));
            }
        }
        ByteArrayOutputStream result = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(result);
        out.write(changed.array(), 0, end);
        out.write(UTF8);
        out.writeUTF(owner);
        out.write(CLASS);
        out.writeShort(offsets.length);
        out.write(changed.array(), end, changed.capacity() - end);
        return result.toByteArray();
    }

    private int tag(int index) {
        return offsets[index] == 0 ? 0 : bytes.get(offsets[index]);
    }

    private int operand(int index, int number) {
        return bytes.getChar(offsets[index] + 1 + 2 * number);
    }

    private boolean isMember(int index) {
        return tag(index) >= FIELD && tag(index) <= INTERFACE_METHOD;
    }

    private String member(int index) {
        int nameAndType = operand(index, 1);
        return new StringBuilder(texts[operand(operand(index, 0), 0)]).append('.')
                .append(texts[operand(nameAndType, 0)]).append(':').append(texts[operand(nameAndType, 1)]).toString();
    }
}
