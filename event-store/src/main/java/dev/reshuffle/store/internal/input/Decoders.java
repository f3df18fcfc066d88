package dev.reshuffle.store.internal.input;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.ning.compress.lzf.LZFInputStream;
import com.ning.compress.lzf.util.ChunkDecoderFactory;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import net.jpountz.lz4.LZ4BlockInputStream;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4FrameInputStream;
import net.jpountz.xxhash.XXHashFactory;
import org.xerial.snappy.SnappyFramedInputStream;
import org.xerial.snappy.SnappyInputStream;

/** Opens the codec libraries. Each has a class of its own, so that only the one in use loads. */
final class Decoders {
  private Decoders() {}

  static InputStream open(Compression format, InputStream in) throws IOException {
    return switch (format) {
      case GZIP -> new GZIPInputStream(in, 1 << 16);
      case ZSTD -> Zstd.frames(in);
      case LZ4_BLOCKS -> Lz4.blocks(in);
      case LZ4_FRAMES -> Lz4.frames(in);
      case LZF -> Lzf.chunks(in);
      case SNAPPY -> Snappy.blocks(in);
      case SNAPPY_FRAMES -> Snappy.frames(in);
    };
  }

  private static final class Zstd {
    static InputStream frames(InputStream in) throws IOException {
      return new ZstdInputStreamNoFinalizer(in);
    }
  }

  /** The bounds-checked decoders, since the input is not trusted. */
  private static final class Lz4 {
    /** The seed of the checksum in lz4-java's block stream. */
    private static final int SEED = 0x9747b28c;

    static InputStream blocks(InputStream in) {
      return LZ4BlockInputStream.newBuilder()
          .withDecompressor(LZ4Factory.safeInstance().safeDecompressor())
          .withChecksum(XXHashFactory.safeInstance().newStreamingHash32(SEED).asChecksum())
          .withStopOnEmptyBlock(false)
          .build(in);
    }

    static InputStream frames(InputStream in) throws IOException {
      return new LZ4FrameInputStream(
          in, LZ4Factory.safeInstance().safeDecompressor(), XXHashFactory.safeInstance().hash32());
    }
  }

  private static final class Lzf {
    static InputStream chunks(InputStream in) throws IOException {
      return new LZFInputStream(ChunkDecoderFactory.safeInstance(), in);
    }
  }

  private static final class Snappy {
    /** Spark writes blocks of 32 KiB. */
    private static final int MAX_BLOCK_BYTES = 32 << 20;

    static InputStream blocks(InputStream in) throws IOException {
      return new SnappyInputStream(in, MAX_BLOCK_BYTES);
    }

    static InputStream frames(InputStream in) throws IOException {
      return new SnappyFramedInputStream(in);
    }
  }
}
