en:
  figures: Show the figures
  when: When
  forecast_of: "{label} (forecast)"
zh:
  figures: 查看数据
  when: 时间
  forecast_of: "{label}（预测）"
