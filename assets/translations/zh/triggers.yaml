"Chance from": "概率起点"
"Where its share begins. Triggers whose shares do not overlap take turns.": "其概率区间的起点。区间不重叠的触发器不会同时触发。"
