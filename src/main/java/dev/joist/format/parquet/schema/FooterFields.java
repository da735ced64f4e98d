package dev.joist.format.parquet.schema;

import java.util.List;
import java.util.function.Consumer;
import org.apache.parquet.format.EncryptionAlgorithm;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;

/** Keeps the fields of a footer as they are decoded, but only passes its row groups on. */
final class FooterFields extends Util.FileMetaDataConsumer {
  private final FileMetaData metadata;
  private final Consumer<RowGroup> groups;

  FooterFields(FileMetaData metadata, Consumer<RowGroup> groups) {
    this.metadata = metadata;
    this.groups = groups;
  }

  @Override
  public void addRowGroup(RowGroup group) {
    groups.accept(group);
  }

  @Override
  public void setVersion(int version) {
    metadata.setVersion(version);
  }

  @Override
  public void setSchema(List<SchemaElement> schema) {
    metadata.setSchema(schema);
  }

  @Override
  public void setNumRows(long rows) {
    metadata.setNum_rows(rows);
  }

  @Override
  public void addKeyValueMetaData(KeyValue pair) {
    metadata.addToKey_value_metadata(pair);
  }

  @Override
  public void setCreatedBy(String writer) {
    metadata.setCreated_by(writer);
  }

  @Override
  public void setEncryptionAlgorithm(EncryptionAlgorithm algorithm) {
    metadata.setEncryption_algorithm(algorithm);
  }

  @Override
  public void setFooterSigningKeyMetadata(byte[] key) {
    metadata.setFooter_signing_key_metadata(key);
  }
}
