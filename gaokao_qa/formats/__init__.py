"""One module a file format: file <-> the types in `gaokao_qa.exam`."""
