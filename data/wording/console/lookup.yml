en:
  title: Look up
zh:
  title: 查询
