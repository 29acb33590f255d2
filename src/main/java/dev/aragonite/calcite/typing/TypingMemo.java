package dev.aragonite.calcite.typing;

import dev.aragonite.expression.Implementation;
import dev.aragonite.expression.Types;
import dev.aragonite.tree.Caches;
import java.nio.charset.Charset;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql2rel.SqlRexConvertletTable;
import org.apiguardian.api.API;

/**
 * Remembers how operators type their operands, from one statement to the next. It holds no query,
 * no column and no literal's value, is bounded in size, and may be shared by threads and by
 * converters of different configurations.
 */
@API(status = API.Status.STABLE)
public final class TypingMemo {
  private static final int MOST_SCOPES = 32;

  private final Map<Settings, TypingScope> scopes = Caches.bounded(MOST_SCOPES);
  private final LongAdder hits = new LongAdder();
  private final LongAdder misses = new LongAdder();

  /** What an answer depends on besides the operator and the operands. */
  private record Settings(
      SqlValidator.Config config,
      SqlRexConvertletTable convertlets,
      RelDataTypeSystem typeSystem,
      Class<?> typeFactory,
      Charset charset,
      boolean caseSensitive) {}

  /** How many questions were answered from memory. */
  public long hits() {
    return hits.sum();
  }

  /** How many questions were put to Calcite's operators and type factory. */
  public long misses() {
    return misses.sum();
  }

  /** How many answers are held. */
  public int size() {
    return scopes.values().stream().mapToInt(TypingScope::size).sum();
  }

  void count(boolean hit) {
    (hit ? hits : misses).increment();
  }

  TypingScope scope(
      SqlValidator.Config config,
      SqlRexConvertletTable convertlets,
      Types types,
      boolean caseSensitive,
      Function<CalciteTyping, Implementation> evaluators) {
    RelDataTypeFactory factory = types.factory();
    Settings settings =
        new Settings(
            config,
            convertlets,
            factory.getTypeSystem(),
            factory.getClass(),
            factory.getDefaultCharset(),
            caseSensitive);
    TypingScope scope = scopes.get(settings);
    if (scope == null) {

      scope =
          new TypingScope(
              this,
              types,
              made ->
                  evaluators.apply(
                      CalciteTyping.withoutCatalog(
                          made, config, convertlets, types, caseSensitive)));
      scopes.put(settings, scope);
    }
    return scope;
  }
}
