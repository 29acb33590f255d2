package dev.aragonite.calcite.typing;

import com.google.common.collect.ImmutableList;
import dev.aragonite.tree.Caches;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.util.ChainedSqlOperatorTable;
import org.apache.calcite.sql.util.SqlOperatorTables;
import org.apache.calcite.sql.validate.SqlNameMatcher;
import org.jspecify.annotations.Nullable;

/**
 * A connection's operators: those of libraries, which never change, and then a catalog's functions.
 */
public final class LibrariesAndCatalog extends ChainedSqlOperatorTable {
  /** Libraries, with what has been looked up in them. */
  public static final class Libraries {
    private static final int MOST_NAMES = 4096;

    private final SqlOperatorTable table;
    private final @Nullable SqlOperatorTable dialects;
    private final Map<SqlSyntax, Map<String, Overloads>> known = new EnumMap<>(SqlSyntax.class);

    public Libraries(SqlOperatorTable loaded, @Nullable SqlOperatorTable dialects) {
      this.table = dialects == null ? loaded : SqlOperatorTables.chain(loaded, dialects);
      this.dialects = dialects;
      for (SqlSyntax syntax : List.of(SqlSyntax.FUNCTION, SqlSyntax.BINARY, SqlSyntax.SPECIAL)) {
        known.put(syntax, Caches.bounded(MOST_NAMES));
      }
    }
  }

  private final Libraries libraries;
  private final SqlOperatorTable catalog;

  public LibrariesAndCatalog(Libraries libraries, SqlOperatorTable catalog) {
    super(ImmutableList.of(libraries.table, catalog));
    this.libraries = libraries;
    this.catalog = catalog;
  }

  public boolean has(SqlOperatorTable dialects) {
    return libraries.dialects == dialects;
  }

  Overloads overloads(List<String> name, SqlSyntax syntax, SqlNameMatcher matcher) {
    Map<String, Overloads> known = name.size() == 1 ? libraries.known.get(syntax) : null;
    if (known == null || (syntax == SqlSyntax.FUNCTION && isInCatalog(name, matcher))) {
      return Overloads.lookUp(this, name, syntax, matcher);
    }
    Overloads found = known.get(name.get(0));
    if (found == null) {
      found = Overloads.lookUp(libraries.table, name, syntax, matcher);
      known.put(name.get(0), found);
    }
    return found;
  }

  private boolean isInCatalog(List<String> name, SqlNameMatcher matcher) {
    List<SqlOperator> found = new ArrayList<>(0);
    catalog.lookupOperatorOverloads(
        new SqlIdentifier(name, SqlParserPos.ZERO), null, SqlSyntax.FUNCTION, found, matcher);
    return !found.isEmpty();
  }
}
