package dauber;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A built program, and whether it keeps all its state in its own classes. */
final class Program {
    /** The classes that hold nothing from one case to the next, and reach nothing outside the JVM. */
    private static final Pattern KNOWN_CLASS = Pattern.compile("java/(?:"
            + "lang/(?:Object|String|StringBuilder|StringBuffer|CharSequence|Math|StrictMath|Number|Boolean|Byte|Short"
            + "|Character|Integer|Long|Float|Double|Void|Enum|Record|Comparable|Iterable|Cloneable|Runnable|Appendable"
            + "|AutoCloseable|System|Class|Throwable|AssertionError|NoSuchFieldError|IncompatibleClassChangeError"
            + "|\\w*Exception|runtime/\\w+|invoke/(?:StringConcatFactory|LambdaMetafactory|MethodHandles(?:\\$Lookup)?))"
            + "|util/(?:Scanner|StringTokenizer|StringJoiner|Arrays|Collections?|Objects|Optional\\w*|Random|BitSet|Locale"
            + "|Comparator|\\w*Iterator|Enumeration|\\w*List|Vector|Stack|\\w*Queue|\\w*Deque|\\w*SummaryStatistics"
            + "|(?:Hash|LinkedHash|Tree|Sorted|Navigable|Enum|Abstract)?(?:Map|Set)(?:\\$\\w+)?|Hashtable|\\w*Exception"
            + "|(?:function|regex|stream)/\\w+)"
            + "|io/(?:InputStream|OutputStream|Reader|Writer|InputStreamReader|OutputStreamWriter|Print(?:Stream|Writer)"
            + "|(?:Buffered|Data|ByteArray)(?:Input|Output)Stream|(?:Buffered|String)(?:Reader|Writer)|StreamTokenizer"
            + "|Serializable|Closeable|\\w*Exception)"
            + "|math/\\w+|text/(?:Decimal|Number)Format(?:Symbols)?|nio/charset/(?:Standard)?Charsets?)");
    /** The parts of those classes that do. */
    private static final Pattern REVEALING_MEMBER = Pattern.compile(
            "java/lang/System\\.(?!(?:in|out|err|exit|arraycopy|lineSeparator|currentTimeMillis|nanoTime):).*"
            + "|java/lang/Class\\.(?!(?:getName|getSimpleName|desiredAssertionStatus):).*"
            + "|java/lang/invoke/MethodHandles.*|java/util/stream/StreamSupport.*"
            + "|java/util/stream/Collectors\\.(?:groupingBy|to\\w*Map|to\\w*Set).*"
            + "|java/io/Print\\w+\\.<init>:\\(Ljava/lang/String;.*"
            + "|.*\\.(?:setDefault|parallel\\w*|intern|getStackTrace|wait):.*|.*\\.printStackTrace:\\(L.*");
    private static final Pattern HASHED = Pattern.compile("java/util/Hash\\w+");
    private static final Pattern UNSTATED_KEY = Pattern.compile("\\bvar\\b|Hash\\w+\\s*(?:\\(|::)");
    private static final Pattern KEY_TYPE = Pattern.compile("(?:Map|Set|Hashtable)\\s*<\\s*([^\\s,>]+)");
    private static final Pattern VALUE_TYPE = Pattern.compile("String|Integer|Long|Character|Double|Boolean");
    private static final String EXIT = "java/lang/System.exit:(I)V";

    private final Map<String, ClassFile> classes = new HashMap<>();
    private final Map<String, byte[]> definitions = new HashMap<>();
    private final StringBuilder source = new StringBuilder();
    private boolean hasLibrary;

    private Program() {}

    static Program read(Path folder) throws IOException {
        Program program = new Program();
        program.add(folder.toFile(), "");
        return program;
    }

    private void add(File folder, String prefix) throws IOException {
        for (File file : folder.listFiles()) {
            String name = prefix.concat(file.getName());
            if (file.isDirectory()) {
                add(file, name.concat("/"));
            } else if (name.endsWith(".class")) {
                String className = name.substring(0, name.lastIndexOf('.'));
                ClassFile classFile = new ClassFile(Files.readAllBytes(file.toPath()));
                classes.put(className, classFile);
                definitions.put(className.replace('/', '.'), classFile.redirecting(EXIT, "dauber/Run"));
            } else if (name.endsWith(".java")) {
                source.append(new String(Files.readAllBytes(file.toPath()), StandardCharsets.ISO_8859_1));
            }
            hasLibrary |= name.endsWith(".jar") || name.startsWith("dauber/");
        }
    }

    boolean isPlain() {
        boolean isPlain = !hasLibrary;
        for (ClassFile classFile : classes.values()) {
            isPlain &= !classFile.mentions("finalize");
            for (String name : classFile.classes()) {
                isPlain &= classes.containsKey(name) || KNOWN_CLASS.matcher(name).matches();
                isPlain &= !HASHED.matcher(name).matches() || hashesOnlyValues();
            }
            for (String member : classFile.members()) {
                isPlain &= !REVEALING_MEMBER.matcher(member).matches();
            }
        }
        return isPlain;
    }

    /** Any other key may be hashed by its identity, and then the order of a map depends on what the JVM did before. */
    private boolean hashesOnlyValues() {
        boolean hasKeys = false;
        for (Matcher key = KEY_TYPE.matcher(source); key.find(); hasKeys = true) {
            if (!VALUE_TYPE.matcher(key.group(1)).matches()) {
                return false;
            }
        }
        return hasKeys && !UNSTATED_KEY.matcher(source).find();
    }

    /** Its classes are new, so every static field starts afresh. */
    ClassLoader newLoader() {
        return new ClassLoader(Program.class.getClassLoader()) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                byte[] definition = definitions.get(name);
                if (definition == null) {
                    throw new ClassNotFoundException(name);
                }
                return defineClass(name, definition, 0, definition.length);
            }
        };
    }
}
