package dev.aragonite.calcite.typing;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.ErrorExpression;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.Types;
import dev.aragonite.expression.unresolved.UnresolvedLiteral;
import dev.aragonite.tree.Origin;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.prepare.Prepare;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlUnknownLiteral;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.DateString;
import org.jspecify.annotations.Nullable;

/** Reads literals that are written as the name of a type and a string. */
final class TaggedLiterals {
  private static final int DATE_LENGTH = "yyyy-mm-dd".length();
  private static final int FIRST_WHOLLY_GREGORIAN_YEAR = 1583;

  private final Prepare.CatalogReader catalog;
  private final Types types;
  private final Map<String, Optional<SqlTypeName>> meanings = new HashMap<>();

  TaggedLiterals(Prepare.CatalogReader catalog, Types types) {
    this.catalog = catalog;
    this.types = types;
  }

  Expression resolve(UnresolvedLiteral literal) {
    Origin origin = literal.origin();
    Optional<SqlTypeName> meaning = meanings.computeIfAbsent(literal.typeName(), this::lookUp);
    if (meaning.isEmpty()) {
      return new ErrorExpression(origin, ErrorClass.TYPE_NOT_FOUND.at(origin, literal.typeName()));
    }
    DateString date = meaning.get() == SqlTypeName.DATE ? plainDate(literal.text()) : null;
    if (date != null) {
      return new Literal(origin, date, types.of(SqlTypeName.DATE));
    }
    try {
      SqlUnknownLiteral written =
          (SqlUnknownLiteral)
              SqlLiteral.createUnknown(literal.typeName(), literal.text(), SqlParserPos.ZERO);
      return SqlLiterals.read(written.resolve(meaning.get()), origin, types);
    } catch (RuntimeException | AssertionError e) {
      return SqlLiterals.invalid(
          origin, "'" + literal.text() + "' is not a valid " + literal.typeName());
    }
  }

  private Optional<SqlTypeName> lookUp(String name) {
    RelDataType named = catalog.getNamedType(new SqlIdentifier(name, SqlParserPos.ZERO));
    try {
      return Optional.of(named == null ? SqlTypeName.lookup(name) : named.getSqlTypeName());
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  /** The usual spelling of a date, read without the date format that Calcite builds each time. */
  private static @Nullable DateString plainDate(String text) {
    if (text.length() != DATE_LENGTH || text.charAt(4) != '-' || text.charAt(7) != '-') {
      return null;
    }
    try {
      LocalDate date = LocalDate.of(digits(text, 0, 4), digits(text, 5, 7), digits(text, 8, 10));
      return date.getYear() < FIRST_WHOLLY_GREGORIAN_YEAR
          ? null
          : new DateString(date.getYear(), date.getMonthValue(), date.getDayOfMonth());
    } catch (DateTimeException e) {
      return null;
    }
  }

  /** The number that a part of the text spells, or -1. */
  private static int digits(String text, int start, int end) {
    int value = 0;
    for (int i = start; i < end; i++) {
      char digit = text.charAt(i);
      if (digit < '0' || digit > '9') {
        return -1;
      }
      value = value * 10 + digit - '0';
    }
    return value;
  }
}
