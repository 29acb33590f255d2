package dev.aragonite.cli.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import dev.aragonite.dialect.parser.Dialect;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A text that holds statements. */
public final class Script {
  private static final int MAX_MEGABYTES = 256;
  private static final int MAX_BYTES = MAX_MEGABYTES << 20;
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private final String name;
  private final String text;
  private final Supplier<List<String>> lines = Suppliers.memoize(() -> text().lines().toList());

  /**
   * Drops what depends on the editor, so that a string that spans lines is the same anywhere.
   *
   * @param name what messages call the text, such as a file's name
   */
  public Script(String name, String text) {
    this.name = name;
    String unmarked = text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
    this.text = unmarked.replace("\r\n", "\n").replace('\r', '\n');
  }

  public static Script read(Path file) {
    requireReadable(file);
    try (InputStream in = Files.newInputStream(file)) {
      return read(file.toString(), in);
    } catch (IOException e) {
      throw new MisuseException("cannot read " + file + ": " + e.getMessage());
    }
  }

  public static Script read(String name, InputStream in) throws IOException {
    byte[] bytes = in.readNBytes(MAX_BYTES + 1);
    if (bytes.length > MAX_BYTES) {
      throw new MisuseException(name + " is past the limit of " + MAX_MEGABYTES + " MB; split it");
    }
    try {
      return new Script(name, UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
    } catch (CharacterCodingException e) {
      throw new MisuseException(name + " is not UTF-8 text; save it as UTF-8");
    }
  }

  public static void requireReadable(Path file) {
    if (!Files.exists(file)) {
      throw new MisuseException("cannot read " + file + ": no such file");
    } else if (Files.isDirectory(file)) {
      throw new MisuseException("cannot read " + file + ": it is a directory");
    } else if (!Files.isReadable(file)) {
      throw new MisuseException("cannot read " + file + ": permission denied");
    }
  }

  public String name() {
    return name;
  }

  public String text() {
    return text;
  }

  /** The line of this number, counted from 1, or null past the end. */
  public @Nullable String line(int number) {
    return number <= lines.get().size() ? lines.get().get(number - 1) : null;
  }

  public List<ScriptStatement> statements(Quoting quoting) {
    StatementSplitter splitter = new StatementSplitter(this);
    new CalciteTokens(text, quoting).sendTo(splitter);
    return splitter.finish();
  }

  /** The statements, without the commands for a client such as psql. */
  public List<ScriptStatement> statements(Dialect dialect) {
    StatementSplitter splitter = new StatementSplitter(this);
    splitter.read(dialect.lexer(text));
    return splitter.finish();
  }
}
