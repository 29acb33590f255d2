package dev.aragonite.jdbc;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.MetaImpl;
import org.apache.calcite.jdbc.CalciteConnection;

/** The part of Avatica's view of the engine that lists the catalog, with Calcite's answers. */
abstract class ListingMeta extends MetaImpl {
  final AragoniteConnection owner;

  ListingMeta(AragoniteConnection owner) {
    super(owner);
    this.owner = owner;
  }

  @Override
  public Map<DatabaseProperty, Object> getDatabaseProperties(ConnectionHandle handle) {
    return calcite().getDatabaseProperties(handle);
  }

  @Override
  public MetaResultSet getTables(
      ConnectionHandle handle, String catalog, Pat schemas, Pat tables, List<String> types) {
    return askOf(owner.listing(), meta -> meta.getTables(handle, catalog, schemas, tables, types));
  }

  @Override
  public MetaResultSet getColumns(
      ConnectionHandle handle, String catalog, Pat schemas, Pat tables, Pat columns) {
    return askOf(
        owner.listing(), meta -> meta.getColumns(handle, catalog, schemas, tables, columns));
  }

  @Override
  public MetaResultSet getSchemas(ConnectionHandle handle, String catalog, Pat schemas) {
    return askOf(owner.calcite(), meta -> meta.getSchemas(handle, catalog, schemas));
  }

  @Override
  public MetaResultSet getFunctions(
      ConnectionHandle handle, String catalog, Pat schemas, Pat functions) {
    return askOf(owner.calcite(), meta -> meta.getFunctions(handle, catalog, schemas, functions));
  }

  @Override
  public MetaResultSet getCatalogs(ConnectionHandle handle) {
    return askOf(owner.calcite(), meta -> meta.getCatalogs(handle));
  }

  @Override
  public MetaResultSet getTableTypes(ConnectionHandle handle) {
    return askOf(owner.calcite(), meta -> meta.getTableTypes(handle));
  }

  @Override
  public MetaResultSet getTypeInfo(ConnectionHandle handle) {
    return askOf(owner.calcite(), meta -> meta.getTypeInfo(handle));
  }

  private Meta calcite() {
    return AragoniteConnection.metaOf(owner.calcite());
  }

  /** Moves the answer of a Calcite connection to a statement of ours. */
  private synchronized MetaResultSet askOf(
      CalciteConnection source, Function<Meta, MetaResultSet> question) {
    Meta meta = AragoniteConnection.metaOf(source);
    MetaResultSet answer = question.apply(meta);
    // Lists are the one form of row that each of Avatica's protocols can send.
    List<Object> rows =
        List.copyOf(
            collect(answer.signature.cursorFactory, answer.firstFrame.rows, new ArrayList<>()));
    ((AvaticaConnection) source).statementMap.remove(answer.statementId);
    meta.closeStatement(new StatementHandle(answer.connectionId, answer.statementId, null));
    return createResultSet(
        Map.of(), answer.signature.columns, CursorFactory.LIST, Frame.create(0, true, rows));
  }
}
