# The console's frame, signing in and errors. To change a line, put it in HOME/wording/console/base.yml.
en:
  title: Console
  other_language: 中文
  skip: Skip to the page
  pages: Pages
  page_of: Page {page} of {pages}
  previous: Previous
  next: Next
  section_serve: Serve
  section_study: Study
  section_improve: Improve
  online: Online
  offline: Carlore cannot be reached. Trying again…
  early: The first build is still running. Until it ends, threads are found by their words alone.
  demo: This is the model-written demo forum. Import and build your own to replace it.
  car: Car
  any_car: All cars
  unknown_car: No car is known as “{name}”.
  sign_in: Sign in
  sign_in_hint: The console for customer-service agents.
  sign_out: Sign out
  signed_out: You are signed out.
  name: Name
  password: Password
  wrong_password: The name or the password is wrong.
  too_many_tries: Too many tries. Wait {seconds} s.
  closed: The console is closed
  closed_hint: "It has no account yet. Make one on the machine that runs Carlore:"
  closed_done: I have made one
  go_home: Back to the console
  no_database: The database cannot be reached. Try again in a moment.
  bad_field: The field “{field}” is missing or cannot be read.
  error_400: That did not work
  error_400_hint: The request cannot be read. Go back and try again.
  error_401: Please sign in
  error_401_hint: You are not signed in, or your session has expired.
  error_403: That was not allowed
  error_403_hint: The form has expired. Go back, reload the page and send it again.
  error_404: Nothing is here
  error_404_hint: The address is wrong, or what it showed has been removed.
  error_500: Something went wrong
  error_500_hint: Please try again. The server's log has the details.
  error_503: Carlore is starting
  error_503_hint: This takes up to a minute, and the page reloads by itself.
zh:
  title: 客服工作台
  other_language: English
  skip: 跳到正文
  pages: 页面
  page_of: 第 {page} 页，共 {pages} 页
  previous: 上一页
  next: 下一页
  section_serve: 接待
  section_study: 分析
  section_improve: 改进
  online: 在线
  offline: 连不上 Carlore，正在重试…
  early: 首次构建还在进行。完成之前，只按字词查找帖子。
  demo: 这是由模型编写的演示论坛。导入并构建你自己的论坛后即会替换。
  car: 车型
  any_car: 全部车型
  unknown_car: 没有叫“{name}”的车型。
  sign_in: 登录
  sign_in_hint: 客服工作台
  sign_out: 退出登录
  signed_out: 已退出登录。
  name: 用户名
  password: 密码
  wrong_password: 用户名或密码不对。
  too_many_tries: 尝试次数太多，请等 {seconds} 秒。
  closed: 工作台尚未开放
  closed_hint: 还没有客服账号。请在运行 Carlore 的机器上创建一个：
  closed_done: 已经建好了
  go_home: 回到工作台
  no_database: 连不上数据库，请稍后再试。
  bad_field: “{field}”一项缺失或无法识别。
  error_400: 没有成功
  error_400_hint: 无法识别这个请求，请返回重试。
  error_401: 请先登录
  error_401_hint: 你还没有登录，或者登录已过期。
  error_403: 操作被拒绝
  error_403_hint: 表单已过期。请返回，刷新页面后重新提交。
  error_404: 这里没有内容
  error_404_hint: 地址有误，或者内容已被删除。
  error_500: 出错了
  error_500_hint: 请重试。详情见服务器日志。
  error_503: Carlore 正在启动
  error_503_hint: 最多需要一分钟，页面会自动刷新。
