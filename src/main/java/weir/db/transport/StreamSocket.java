package weir.db.transport;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;

/**
 * A pair of streams as the connected socket that the driver and TLS need. A thread reads ahead, since a plain stream's
 * read has no timeout. Options go to the inherited socket, which never connects.
 */
class StreamSocket extends Socket {
    private static final int CHUNK_BYTES = 32 << 10;
    private static final byte[] END = {};

    private final BlockingQueue<byte[]> chunks = new ArrayBlockingQueue<>(8);
    private final InputStream input = new TimedInput();
    private final OutputStream output;
    private final Thread reader;

    StreamSocket(InputStream from, OutputStream to) {
        output = to;
        BlockingQueue<byte[]> queue = chunks;
        reader = Thread.ofPlatform().name("weir-socket").daemon().start(() -> readAhead(from, queue));
    }

    private static void readAhead(InputStream from, BlockingQueue<byte[]> chunks) {
        byte[] buffer = new byte[CHUNK_BYTES];
        try {
            try (from) {
                for (int length; (length = from.read(buffer)) > 0; ) {
                    chunks.put(Arrays.copyOf(buffer, length));
                }
            } catch (IOException broken) {
                // To the driver, a broken stream and one that ends are the same.
            }
            chunks.put(END);
        } catch (InterruptedException closed) {
            chunks.clear();
            chunks.add(END);
        }
    }

    @Override
    public boolean isConnected() {
        return true;
    }

    @Override
    public InputStream getInputStream() {
        return input;
    }

    @Override
    public OutputStream getOutputStream() {
        return output;
    }

    /** TLS calls this and {@link #shutdownOutput} just before it closes the socket. */
    @Override
    public void shutdownInput() {}

    @Override
    public void shutdownOutput() {}

    @Override
    public void close() throws IOException {
        super.close();
        reader.interrupt();
        output.close();
    }

    private final class TimedInput extends InputStream {
        private ByteBuffer chunk = ByteBuffer.allocate(0);
        private boolean ended;

        @Override
        public int read() throws IOException {
            return fill() ? chunk.get() & 0xff : -1;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            if (length > 0 && !fill()) {
                return -1;
            }
            int taken = Math.min(length, chunk.remaining());
            chunk.get(into, offset, taken);
            return taken;
        }

        private boolean fill() throws IOException {
            if (isClosed()) {
                throw new SocketException("Socket closed");
            }
            if (!ended && !chunk.hasRemaining()) {
                chunk = ByteBuffer.wrap(next());
                ended = !chunk.hasRemaining();
            }
            return !ended;
        }

        /** Like a real socket's read, it outlasts an interrupt, which would leave a commit's outcome unknown. */
        private byte[] next() throws IOException {
            int millis = getSoTimeout();
            boolean interrupted = false;
            try {
                while (true) {
                    try {
                        byte[] next = millis == 0 ? chunks.take() : chunks.poll(millis, TimeUnit.MILLISECONDS);
                        if (next == null) {
                            throw new SocketTimeoutException("Read timed out");
                        }
                        return next;
                    } catch (InterruptedException later) {
                        interrupted = true;
                    }
                }
            } finally {
                if (interrupted) {
                    Thread.currentThread().interrupt();
                }
            }
        }
    }
}
