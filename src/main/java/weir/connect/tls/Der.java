package weir.connect.tls;

import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/** One ASN.1 value: enough to take a key file apart. Malformed bytes give a {@link RuntimeException}. */
final class Der {
    static final int OCTETS = 0x04;
    static final int SEQUENCE = 0x30;
    static final Der ZERO = new Der(new byte[] {2, 1, 0});

    private final byte[] bytes;

    Der(byte[] bytes) {
        this.bytes = bytes;
    }

    static Der of(int tag, Der... parts) {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        Arrays.stream(parts).forEach(part -> body.writeBytes(part.bytes));
        // The shortest form of the length is not needed to read the key back.
        return new Der(ByteBuffer.allocate(body.size() + 4)
                .put((byte) tag)
                .put((byte) 0x82)
                .putShort((short) body.size())
                .put(body.toByteArray())
                .array());
    }

    byte[] bytes() {
        return bytes;
    }

    boolean isSequence() {
        return bytes[0] == SEQUENCE;
    }

    byte[] body() {
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        int length = readHeader(buffer);
        return Arrays.copyOfRange(bytes, buffer.position(), buffer.position() + length);
    }

    String hex() {
        return HexFormat.of().formatHex(body());
    }

    int number() {
        return new BigInteger(body()).intValueExact();
    }

    Der part(int index) {
        return parts().get(index);
    }

    List<Der> parts() {
        List<Der> parts = new ArrayList<>();
        byte[] body = body();
        ByteBuffer buffer = ByteBuffer.wrap(body);
        while (buffer.hasRemaining()) {
            int start = buffer.position();
            int length = readHeader(buffer);
            buffer.position(buffer.position() + length);
            parts.add(new Der(Arrays.copyOfRange(body, start, buffer.position())));
        }
        return parts;
    }

    private static int readHeader(ByteBuffer buffer) {
        buffer.get();
        int length = Byte.toUnsignedInt(buffer.get());
        if (length > 0x7f) {
            byte[] digits = new byte[length & 0x7f];
            buffer.get(digits);
            length = new BigInteger(1, digits).intValueExact();
        }
        if (length > buffer.remaining()) {
            throw new IllegalArgumentException("A value is cut short");
        }
        return length;
    }
}
