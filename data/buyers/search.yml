# Words of which a thread's question must hold one, for it to be read as a possible request for buying advice.
advice: [推荐, 预算, 选车, 纠结, 买车, 想买, 购车, 入手, 家用, suv, 对比, buy, buying, recommend, recommendation, budget, suggestion, reliable, purchase]
# The same for a title, to be read for buying intent.
buying: [推荐, 预算, 选车, 纠结, 犹豫, 买车, 想买, 要买, 购车, 入手, 打算, 准备, 考虑, 落地, 落地价, 裸车, 裸车价, 优惠, 现车, 价格, 报价, 准车主, 值得, 值不值, 选, 选择, 对比, suv,
  buy, buying, purchase, recommend, recommendation, suggestion, budget, worth, deal, vs, first car]
