package weir.packaging;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * Rewrites a jar of Java 5 classes in Java 8's format, with the same code. The start-up cache leaves out classes that
 * have no stack maps, and loading picocli's took a quarter of {@code weir status}. The jar's classes must also be on
 * the class path, from another copy.
 */
public final class Restamp {
    private static final ClassTransform TO_JAVA_8 = ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL)
            .andThen((builder, element) -> builder.with(
                    element instanceof ClassFileVersion ? ClassFileVersion.of(ClassFile.JAVA_8_VERSION, 0) : element));

    private Restamp() {}

    public static void main(String[] arguments) throws IOException {
        ClassFile format = ClassFile.of(ClassFile.StackMapsOption.GENERATE_STACK_MAPS);
        try (FileSystem jar = FileSystems.newFileSystem(Path.of(arguments[0]));
                Stream<Path> entries = Files.walk(jar.getPath("/"))) {
            for (Path entry :
                    entries.filter(path -> path.toString().endsWith(".class")).toList()) {
                ClassModel old = format.parse(entry);
                if (old.majorVersion() < ClassFile.JAVA_6_VERSION) {
                    byte[] restamped = format.transformClass(old, TO_JAVA_8);
                    format.verify(restamped).stream().findFirst().ifPresent(fault -> {
                        throw fault;
                    });
                    Files.write(entry, restamped);
                }
            }
        }
    }
}
