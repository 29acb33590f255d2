package dev.aragonite.jdbc;

import dev.aragonite.analysis.Profile;
import dev.aragonite.calcite.AnalyzedQuery;
import dev.aragonite.calcite.Dialect;
import dev.aragonite.calcite.QueryConverter;
import dev.aragonite.calcite.ValidatorConfigs;
import dev.aragonite.calcite.parse.StatementParser;
import dev.aragonite.calcite.typing.LibrariesAndCatalog;
import dev.aragonite.calcite.typing.TypingMemo;
import dev.aragonite.catalog.TemporaryViews;
import dev.aragonite.session.Host;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.function.Function;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.config.CalciteConnectionConfigImpl;
import org.apache.calcite.config.Lex;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.validate.SqlConformance;
import org.apache.calcite.sql.validate.SqlValidator;
import org.jspecify.annotations.Nullable;

/** What a connection's properties mean, worked out once: Calcite parses them at every access. */
final class ConnectionSettings {
  static final String PROFILE = "profile";
  static final String CROSS_CHECK = "crossCheck";

  /** What happens when stock Calcite's validation disagrees about a statement. */
  enum CrossCheckMode {
    OFF,
    WARN,
    FAIL
  }

  /** Holds the answers that each statement asks for. */
  private static final class Parsed extends CalciteConnectionConfigImpl {
    private final boolean caseSensitive = super.caseSensitive();
    private final SqlConformance conformance = super.conformance();

    Parsed(Properties properties) {
      super(properties);
    }

    @Override
    public boolean caseSensitive() {
      return caseSensitive;
    }

    @Override
    public SqlConformance conformance() {
      return conformance;
    }
  }

  /** One for the JVM, so that a new connection starts with what others have learnt. */
  private static final TypingMemo TYPING_MEMO = new TypingMemo();

  private final Properties properties;
  private final CalciteConnectionConfig config;
  private final StatementParser parser;
  private final LibrariesAndCatalog.Libraries functions;
  private final Profile profile;
  private final CrossCheckMode crossCheck;
  private volatile @Nullable QueryConverter template;

  ConnectionSettings(Properties properties) {
    this.properties = (Properties) properties.clone();
    this.config = new Parsed(this.properties);
    this.parser = StatementParser.of(config);
    this.crossCheck = choice(properties, CROSS_CHECK, CrossCheckMode.OFF);
    this.profile = choice(properties, PROFILE, Profile.CALCITE);
    SqlOperatorTable loaded = config.fun(SqlOperatorTable.class, SqlStdOperatorTable.instance());
    this.functions = new LibrariesAndCatalog.Libraries(loaded, Dialect.of(profile).operators());
  }

  /** The properties, with their profile's defaults for those that are not set. */
  static Properties withProfileDefaults(Properties given) {
    Properties properties = (Properties) given.clone();
    Dialect dialect = Dialect.of(choice(given, PROFILE, Profile.CALCITE));
    Map<String, String> defaults = new HashMap<>(dialect.defaults());
    if (valueOf(given, "lex") == null) {
      defaults.putAll(dialect.lexicalDefaults());
    }
    defaults.keySet().removeIf(name -> valueOf(given, name) != null);
    properties.putAll(defaults);
    return properties;
  }

  /** These settings, or new ones if the connection's properties have been changed. */
  ConnectionSettings refreshed(Properties current) {
    return properties.equals(current) ? this : new ConnectionSettings(current);
  }

  /** These settings if they have a dialect's parser; else PostgreSQL's, with names found alike. */
  ConnectionSettings forSchemaFiles() {
    if (parser.config().parserFactory() instanceof dev.aragonite.dialect.parser.Dialect) {
      return this;
    }
    Properties given = new Properties();
    given.setProperty(PROFILE, Profile.POSTGRESQL.name());
    given.setProperty("caseSensitive", String.valueOf(config.caseSensitive()));
    return new ConnectionSettings(withProfileDefaults(given));
  }

  CalciteConnectionConfig config() {
    return config;
  }

  StatementParser parser() {
    return parser;
  }

  CrossCheckMode crossCheck() {
    return crossCheck;
  }

  /** A converter for one state of the catalog, with the long-lived typing memo. */
  QueryConverter.Builder converter(CalciteCatalogReader catalog) {
    SqlOperatorTable operators = new LibrariesAndCatalog(functions, catalog);
    QueryConverter first = template;
    if (first == null) {
      first =
          QueryConverter.builder(
                  catalog,
                  operators,
                  ValidatorConfigs.forConnection(SqlValidator.Config.DEFAULT, config))
              .typingMemo(TYPING_MEMO)
              .convertlets(DriverConvertlets.INSTANCE)
              .profile(profile)
              .parserConfig(viewParserConfig())
              .build();
      template = first;
    }
    return first.toBuilder().catalog(catalog).operators(operators);
  }

  /** What a statement that defines or writes the connection's own objects works with. */
  Host host(
      List<String> defaultSchema,
      TemporaryViews views,
      Function<AnalyzedQuery, List<@Nullable Object[]>> runner) {
    return new Host(
        config,
        defaultSchema,
        parser,
        catalog -> converter(catalog).temporaryViews(views).build(),
        runner);
  }

  /** Calcite reads a view's names in the standard way, whatever the connection's lexical rules. */
  private SqlParser.Config viewParserConfig() {
    return Dialect.of(profile).lexicalDefaults().isEmpty()
        ? parser.config().withLex(Lex.ORACLE)
        : parser.config();
  }

  /** Calcite's property names ignore case, and so do ours. */
  private static @Nullable String valueOf(Properties properties, String name) {
    return properties.stringPropertyNames().stream()
        .filter(name::equalsIgnoreCase)
        .findFirst()
        .map(properties::getProperty)
        .orElse(null);
  }

  private static <E extends Enum<E>> E choice(Properties properties, String name, E otherwise) {
    String value = valueOf(properties, name);
    if (value == null) {
      return otherwise;
    }
    List<E> choices = List.of(otherwise.getDeclaringClass().getEnumConstants());
    for (E choice : choices) {
      if (choice.name().equalsIgnoreCase(value.strip())) {
        return choice;
      }
    }
    throw new IllegalArgumentException(
        "Property '%s' is '%s', but must be one of %s"
            .formatted(name, value, choices.toString().toLowerCase(Locale.ROOT)));
  }
}
