package weir.packaging;

import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;

/** The start-up cache leaves out classes that have no stack maps, as Java 5's do. */
final class StackMaps {
    private static final ClassFile FORMAT = ClassFile.of(ClassFile.StackMapsOption.GENERATE_STACK_MAPS);
    private static final ClassTransform TO_JAVA_8 = ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL)
            .andThen((builder, element) -> builder.with(
                    element instanceof ClassFileVersion ? ClassFileVersion.of(ClassFile.JAVA_8_VERSION, 0) : element));

    private StackMaps() {}

    /** The same code, in a format that the cache takes. */
    static byte[] addTo(byte[] classFile) {
        ClassModel old = FORMAT.parse(classFile);
        if (old.majorVersion() >= ClassFile.JAVA_6_VERSION) {
            return classFile;
        }
        byte[] rewritten = FORMAT.transformClass(old, TO_JAVA_8);
        FORMAT.verify(rewritten).stream().findFirst().ifPresent(fault -> {
            throw fault;
        });
        return rewritten;
    }
}
