package dev.aragonite.calcite;

import dev.aragonite.analysis.Feature;
import dev.aragonite.analysis.Profile;
import dev.aragonite.analysis.RuleSet;
import dev.aragonite.catalog.FunctionRegistry;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.hint.HintStrategyTable;
import org.apache.calcite.sql.SqlOperator;

/**
 * What a {@link Profile} consists of.
 *
 * @param functions puts the profile's functions before the host's
 * @param operators come after the host's
 * @param hints serve a host that has no strategies of its own
 * @param defaults of a connection's properties, among them its parser and type system
 * @param lexicalDefaults likewise, unless {@code lex} is set; with any, views are read by them too
 */
public record Dialect(
    Profile profile,
    Set<Feature> features,
    RuleSet rules,
    UnaryOperator<FunctionRegistry> functions,
    List<SqlOperator> operators,
    HintStrategyTable hints,
    Map<String, String> defaults,
    Map<String, String> lexicalDefaults) {
  private static final Dialect CALCITE =
      new Dialect(
          Profile.CALCITE,
          Set.of(),
          RuleSet.standard(),
          UnaryOperator.identity(),
          List.of(),
          HintStrategyTable.EMPTY,
          Map.of(),
          Map.of());

  /** A service, as dialects are a later layer. It makes its dialect only when asked, and once. */
  public interface Provider extends Supplier<Dialect> {
    Profile profile();
  }

  public static Dialect of(Profile profile) {
    return profile == Profile.CALCITE
        ? CALCITE
        : ServiceLoader.load(Provider.class, Provider.class.getClassLoader()).stream()
            .map(ServiceLoader.Provider::get)
            .filter(provider -> provider.profile() == profile)
            .findFirst()
            .orElseThrow(() -> new IllegalStateException("No service provides " + profile))
            .get();
  }
}
