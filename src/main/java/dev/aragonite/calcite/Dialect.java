package dev.aragonite.calcite;

import com.google.common.collect.Sets;
import dev.aragonite.analysis.AnalyzerConfig;
import dev.aragonite.analysis.Feature;
import dev.aragonite.analysis.Profile;
import dev.aragonite.analysis.RuleSet;
import dev.aragonite.analysis.TypeChecker;
import dev.aragonite.analysis.standard.StandardRules;
import dev.aragonite.calcite.typing.LibrariesAndCatalog;
import dev.aragonite.expression.Types;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.calcite.rel.hint.HintStrategyTable;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.util.SqlOperatorTables;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Profile} consists of.
 *
 * @param typing puts the profile's functions, operators and casts before the host's
 * @param operators come after the host's
 * @param hints serve a host that has no strategies of its own
 * @param defaults of a connection's properties, among them its parser and type system
 * @param lexicalDefaults likewise, unless {@code lex} is set; with any, views are read by them too
 */
public record Dialect(
    Profile profile,
    Set<Feature> features,
    RuleSet rules,
    Typing typing,
    @Nullable SqlOperatorTable operators,
    HintStrategyTable hints,
    Map<String, String> defaults,
    Map<String, String> lexicalDefaults) {
  private static final Map<Profile, Dialect> LOADED = new ConcurrentHashMap<>();
  private static final Map<Profile, Dialect> GUESTS = new ConcurrentHashMap<>();
  private static final Dialect CALCITE =
      new Dialect(
          Profile.CALCITE,
          Set.of(),
          StandardRules.ALL,
          (host, types, config) -> host,
          null,
          HintStrategyTable.EMPTY,
          Map.of(),
          Map.of());

  /** Types one statement's calls; its {@code functions()} are the statement's registry. */
  public interface Typing {
    TypeChecker over(TypeChecker host, Types types, AnalyzerConfig config);
  }

  /** A host's operators, and then this dialect's unless they are among those. */
  SqlOperatorTable after(SqlOperatorTable hosts) {
    return operators == null || (hosts instanceof LibrariesAndCatalog own && own.has(operators))
        ? hosts
        : SqlOperatorTables.chain(hosts, operators);
  }

  private Dialect asGuest() {
    return new Dialect(
        profile,
        Sets.difference(features, Set.of(Feature.OWN_MEANINGS)).immutableCopy(),
        rules,
        typing,
        operators,
        hints,
        defaults,
        lexicalDefaults);
  }

  /** A service, as dialects are a later layer. It makes its dialect only when asked. */
  public interface Provider extends Supplier<Dialect> {
    Profile profile();
  }

  public static Dialect of(Profile profile) {
    return profile == Profile.CALCITE ? CALCITE : LOADED.computeIfAbsent(profile, Dialect::load);
  }

  /** A profile's dialect, adding to Calcite's functions and operators and changing none of them. */
  static Dialect guest(Profile profile) {
    return GUESTS.computeIfAbsent(profile, key -> of(key).asGuest());
  }

  private static Dialect load(Profile profile) {
    return ServiceLoader.load(Provider.class, Provider.class.getClassLoader()).stream()
        .map(ServiceLoader.Provider::get)
        .filter(provider -> provider.profile() == profile)
        .findFirst()
        .orElseThrow(() -> new IllegalStateException("No service provides " + profile))
        .get();
  }
}
