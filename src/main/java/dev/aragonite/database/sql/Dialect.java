package dev.aragonite.database.sql;

import dev.aragonite.database.catalog.Metadata.TableName;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a database is known to compute as we do, and how to ask for it.
 *
 * @param name that of its table of forms
 * @param quote what encloses a name; blank if the database has no quoting
 * @param hasCatalogs whether a table's name may begin with its catalog
 */
public record Dialect(String name, String quote, boolean hasCatalogs) {
  private static final Set<String> TESTED = Set.of("postgresql", "h2", "duckdb", "trino");
  private static final String UNTESTED = "plain";
  private static final Pattern SLOT = Pattern.compile("#([\\d*])");

  public static Dialect of(DatabaseMetaData database) throws SQLException {
    String product = database.getDatabaseProductName().toLowerCase(Locale.ROOT);
    String name = TESTED.contains(product) ? product : UNTESTED;
    // MySQL's driver calls any server MySQL.
    if (product.equals("mariadb")
        || (product.equals("mysql") && database.getDatabaseProductVersion().contains("MariaDB"))) {
      name = "mariadb";
    }
    return new Dialect(
        name, database.getIdentifierQuoteString(), database.supportsCatalogsInDataManipulation());
  }

  /** A write cannot be computed here instead, so an untested database is sent standard SQL. */
  Dialect forWrites() {
    return name.equals(UNTESTED) ? new Dialect("standard", quote, hasCatalogs) : this;
  }

  /** Whether the table has a line of this name. */
  public boolean has(String feature) {
    return has(feature, List.of());
  }

  boolean has(String form, List<Set<String>> kinds) {
    return Forms.named(name).find(form, kinds, Set.of()) != null;
  }

  void require(String feature) {
    if (!has(feature)) {
      throw new Unsendable(feature);
    }
  }

  /** The form for a construct whose operands are of any kind. */
  String write(String form, String... operands) {
    return write(form, List.of(), Set.of(), List.of(operands));
  }

  /** The form for operands and a result of the given {@link Kinds}, with its slots filled. */
  String write(String form, List<Set<String>> kinds, Set<String> result, List<String> operands) {
    String text = Forms.named(name).find(form, kinds, result);
    if (text == null) {
      throw new Unsendable(form);
    }
    return SLOT.matcher(text)
        .replaceAll(
            slot ->
                Matcher.quoteReplacement(
                    switch (slot.group(1)) {
                      case "0" -> form;
                      case "*" -> String.join(", ", operands);
                      default -> operands.get(Integer.parseInt(slot.group(1)) - 1);
                    }));
  }

  String quoted(String identifier) {
    if (!quote.isBlank()) {
      return quote + identifier.replace(quote, quote + quote) + quote;
    } else if (!identifier.matches("\\w+")) {
      throw new Unsendable("a name that needs quotes");
    }
    return identifier;
  }

  String quoted(TableName table) {
    List<String> parts = new ArrayList<>();
    for (String part : new String[] {hasCatalogs ? table.catalog() : null, table.schema()}) {
      if (part != null && !part.isEmpty()) {
        parts.add(quoted(part));
      }
    }
    parts.add(quoted(table.name()));
    return String.join(".", parts);
  }
}
