<?xml version="1.0"?>
<!--
  Stands before Hadoop's file of this name. Iceberg makes a Hadoop configuration for every Parquet
  file that it writes, and parsing the real defaults takes longer than writing a small file.
  HadoopSettings adds them back for connections that use Hadoop.
-->
<configuration/>
