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

/** Fits jars for the start-up cache, in place, with the same code. Other copies of them must be on the class path. */
public final class Cacheable {
    private static final ClassFile FORMAT = ClassFile.of(ClassFile.StackMapsOption.GENERATE_STACK_MAPS);
    private static final ClassTransform TO_JAVA_8 = ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL)
            .andThen((builder, element) -> builder.with(
                    element instanceof ClassFileVersion ? ClassFileVersion.of(ClassFile.JAVA_8_VERSION, 0) : element));

    private Cacheable() {}

    public static void main(String[] jars) throws IOException {
        for (String file : jars) {
            try (FileSystem jar = FileSystems.newFileSystem(Path.of(file));
                    Stream<Path> entries = Files.walk(jar.getPath("/"))) {
                unseal(jar.getPath("META-INF/MANIFEST.MF"));
                for (Path entry : entries.filter(path -> path.toString().endsWith(".class"))
                        .toList()) {
                    addStackMaps(entry);
                }
            }
        }
    }

    /** A cache that holds a sealed package stops the JVM from starting once its jar has moved (JDK-8376576). */
    private static void unseal(Path manifest) throws IOException {
        Files.writeString(manifest, Files.readString(manifest).replace("Sealed: true", "Sealed: false"));
    }

    /** The cache leaves out classes that have none, as Java 5's do. */
    private static void addStackMaps(Path classFile) throws IOException {
        ClassModel old = FORMAT.parse(classFile);
        if (old.majorVersion() < ClassFile.JAVA_6_VERSION) {
            byte[] rewritten = FORMAT.transformClass(old, TO_JAVA_8);
            FORMAT.verify(rewritten).stream().findFirst().ifPresent(fault -> {
                throw fault;
            });
            Files.write(classFile, rewritten);
        }
    }
}
