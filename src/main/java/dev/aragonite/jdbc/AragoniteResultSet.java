package dev.aragonite.jdbc;

import dev.aragonite.calcite.values.Casts;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import org.apache.calcite.avatica.AvaticaResultSet;
import org.apache.calcite.avatica.AvaticaResultSetMetaData;
import org.apache.calcite.avatica.AvaticaStatement;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.MetaImpl;
import org.apache.calcite.avatica.QueryState;
import org.apache.calcite.avatica.util.Cursor;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/**
 * Avatica's result set. Rows are computed as they are read, so reading is part of the execution.
 */
final class AragoniteResultSet extends AvaticaResultSet {
  private final ExecutionControl control;
  private final SqlExceptions.Call<Boolean> advance = this::advance;

  AragoniteResultSet(
      AvaticaStatement statement,
      QueryState state,
      Meta.Signature signature,
      ResultSetMetaData metaData,
      TimeZone timeZone,
      Meta.@Nullable Frame firstFrame)
      throws SQLException {
    super(statement, state, signature, metaData, timeZone, firstFrame);
    this.control = ((Controlled) statement).control();
  }

  @Override
  protected AvaticaResultSet execute() throws SQLException {
    super.execute();
    ExactTimes.install(accessorList, cursor, columnMetaDataList, localCalendar, this);
    if (signature instanceof StatementPlan plan && plan.isOneRemoteQuery()) {
      leaveTextUnpadded();
    }
    return this;
  }

  /** Avatica pads a CHAR to its type, where a database may have given less. */
  private void leaveTextUnpadded() {
    ColumnMetaData text =
        ColumnMetaData.dummy(
            ColumnMetaData.scalar(Types.VARCHAR, "VARCHAR", ColumnMetaData.Rep.STRING), true);
    List<Cursor.Accessor> texts =
        cursor.createAccessors(Collections.nCopies(accessorList.size(), text), localCalendar, this);
    for (int i = 0; i < texts.size(); i++) {
      if (columnMetaDataList.get(i).type.id == Types.CHAR) {
        accessorList.set(i, texts.get(i));
      }
    }
  }

  @Override
  public @Nullable String getString(int column) throws SQLException {
    String text = super.getString(column);
    ColumnMetaData described = columnMetaDataList.get(column - 1);
    SqlTypeName type =
        described.type.id == Types.OTHER
            ? SqlTypeName.get(described.type.name.split("\\(", 2)[0])
            : null;
    return text != null && type != null && Casts.hasSeconds(type)
        ? Casts.intervalText(getLong(column), type, described.scale)
        : text;
  }

  @Override
  public @Nullable String getString(String label) throws SQLException {
    return getString(findColumn(label));
  }

  @Override
  public boolean next() throws SQLException {
    checkOpen();
    return control.resume(advance);
  }

  private boolean advance() throws SQLException {
    boolean found = super.next();
    // A table may answer a cancel by ending its rows early, which must not pass for the result.
    control.checkNotCancelled();
    return found;
  }

  /** The rows of an array: its elements, or their fields, as Calcite gives them. */
  @Override
  public ResultSet create(ColumnMetaData.AvaticaType elementType, Iterable<Object> elements)
      throws SQLException {
    List<ColumnMetaData> columns =
        elementType instanceof ColumnMetaData.StructType struct
            ? struct.columns
            : List.of(ColumnMetaData.dummy(elementType, false));
    Meta.CursorFactory style =
        columns.size() == 1 ? Meta.CursorFactory.OBJECT : Meta.CursorFactory.ARRAY;
    Meta.Signature shape =
        new Meta.Signature(
            columns, signature.sql, List.of(), Map.of(), style, Meta.StatementType.SELECT);
    return new AvaticaResultSet(
            null,
            state,
            shape,
            new AvaticaResultSetMetaData(statement, null, shape),
            localCalendar.getTimeZone(),
            null)
        .execute2(MetaImpl.createCursor(style, elements), columns);
  }
}
