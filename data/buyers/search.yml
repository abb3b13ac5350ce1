# Words of which a thread's question must hold one, for it to be read as a possible request for buying advice.
advice: [推荐, 预算, 选车, 纠结, 买车, 想买, 购车, 入手, 家用, suv, 对比, buy, buying, recommend, recommendation, budget, suggestion, reliable, purchase]
