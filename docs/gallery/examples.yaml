# Each example is a plan over the sample tables or the invented ones in tables/. `shows` is its caption in the gallery.
# The tests draw each, and compare the figure with `draws` (how many marks) and the answer with `says`.
bar:
  shows: Ranked bars, with the value on each.
  sql: SELECT continent, sum(pop) AS population FROM gapminder WHERE year = 2007 GROUP BY 1
  chart: {kind: bar, x: continent, y: [population], title: Population by continent, subtitle: "2007"}
  draws: 5
  says: Asia has the highest population (3,811,953,827)
bar-horizontal:
  shows: Long labels turn the bars. The one that was asked about stands out.
  sql: SELECT country, gdpPercap FROM gapminder WHERE year = 2007 ORDER BY 2 DESC LIMIT 10
  chart: {kind: bar, x: country, y: [gdpPercap], title: The ten richest countries by GDP per capita, subtitle: "2007", labels: {gdpPercap: GDP per capita}, keep_order: true, highlight: highest}
  draws: 10
  says: Norway has the highest GDP per capita ($49,357.19)
bar-finished:
  shows: One member highlighted, a line at the average, and numbers in a set format.
  sql: SELECT continent, avg(lifeExp) AS life FROM gapminder WHERE year = 2007 GROUP BY 1
  chart: {kind: bar, x: continent, y: [life], title: Africa lags in life expectancy, subtitle: "Average of countries, 2007", labels: {life: Life expectancy}, highlighted: [Africa], member_colors: {Africa: red}, lines: [{at: average}], numbers: {decimals: 0}}
  draws: 5
  says: Oceania has the highest
bar-grouped:
  shows: Averages stand side by side.
  sql: SELECT continent, year, avg(lifeExp) AS life FROM gapminder WHERE year IN (1957, 2007) GROUP BY ALL
  chart: {kind: bar, x: continent, y: [life], color: year, title: Life expectancy then and now, subtitle: Average of countries, labels: {life: Life expectancy}}
  draws: 10
  says: Oceania in 2007
bar-stacked:
  shows: Sums stack, under their totals.
  sql: SELECT Region, "Closure/Layoff" AS action, sum("Number of Workers") AS workers FROM layoffs WHERE action IS NOT NULL GROUP BY ALL
  chart: {kind: bar, x: Region, y: [workers], color: action, title: Workers laid off by region and action}
  draws: 8
  says: has the most workers
bar-percent:
  shows: A 100% stack, with an agreement scale in its own order.
  sql: SELECT team, answer, sum(people) AS people FROM survey GROUP BY ALL
  chart: {kind: bar, x: team, y: [people], color: answer, stack: percent, title: “I have the tools that I need”, subtitle: Answers by team}
  draws: 20
  says: Engineering
bar-time:
  shows: Years keep their order and are never abbreviated.
  sql: SELECT Year, count(*) AS crimes FROM crimes GROUP BY 1
  chart: {kind: bar, x: Year, y: [crimes], title: Crimes reported each year}
  says: has the most crimes
bar-other:
  shows: Too many bars become the largest few and Other.
  sql: SELECT country, sum(pop) AS population FROM gapminder WHERE year = 2007 GROUP BY 1
  chart: {kind: bar, x: country, y: [population], title: Population by country, subtitle: "2007"}
  draws: 21
  says: China has the highest population
bar-facets:
  shows: Panels share their scales.
  sql: SELECT "Primary Type" AS crime, Year, count(*) AS reports FROM crimes WHERE crime IN ('THEFT', 'BATTERY', 'ASSAULT', 'BURGLARY') GROUP BY ALL
  chart: {kind: bar, x: Year, y: [reports], facet: crime, title: Reports of four crimes by year}
  says: THEFT
bar-negative:
  shows: Negative values.
  sql: SELECT division, sum(profit) AS profit FROM profits GROUP BY 1
  chart: {kind: bar, x: division, y: [profit], units: {profit: $}, title: Profit by division}
  draws: 5
  says: Logistics (-$2,300,000)
bar-one-row:
  shows: One row.
  sql: SELECT division, sum(profit) AS profit FROM profits WHERE division = 'Cloud' GROUP BY 1
  chart: {kind: bar, x: division, y: [profit], units: {profit: $}, title: Profit of the cloud division}
  draws: 1
  says: $4,200,000
bar-long-labels:
  shows: Fifty long labels, under a long title.
  sql: SELECT programme, sum(budget) AS budget FROM programmes GROUP BY 1
  chart: {kind: bar, x: programme, y: [budget], units: {budget: €}, title: What each of the fifty regional development programmes is allowed to spend, subtitle: "Approved budgets for the coming year, before any share of the contingency fund is added"}
  draws: 50
  says: has the highest budget
bar-chinese:
  shows: Chinese text.
  sql: SELECT 地区, 季度, sum(销售额) AS 销售额 FROM regions GROUP BY ALL
  chart: {kind: bar, x: 地区, y: [销售额], color: 季度, units: {销售额: ¥}, title: 华东地区的销售额在今年前两个季度均位居全国各地区之首, subtitle: 按地区和季度汇总}
  draws: 10
  says: 华东
line:
  shows: The highest and lowest points are marked, and missing months break the line.
  sql: SELECT month, sum(visitors) AS visitors FROM visits GROUP BY 1
  chart: {kind: line, x: month, y: [visitors], title: Museum visitors each month, subtitle: January 2022 to December 2024}
  draws: 33
  says: has the most visitors
line-finished:
  shows: A finished chart, with a colour, a target, a note, a source and an incomplete last month.
  sql: SELECT month, sum(visitors) AS visitors FROM visits GROUP BY 1
  chart: {kind: line, x: month, y: [visitors], title: Visitors against the target, fill: teal, source: The museum's ticket desk, x_title: "", incomplete: ["2024-12-01"], lines: [{at: 9000, label: Target}], annotations: [{at: "2023-07-01", text: New wing opens}]}
  draws: 33
  says: has the most visitors
line-series:
  shows: Several series.
  sql: SELECT year, country, lifeExp FROM gapminder WHERE country IN ('Japan', 'China', 'Brazil', 'India', 'Rwanda')
  chart: {kind: line, x: year, y: [lifeExp], color: country, title: Life expectancy in five countries, subtitle: 1952 to 2007, labels: {lifeExp: Life expectancy}}
  draws: 60
  says: Japan in 2007
line-facets:
  shows: Small multiples.
  sql: SELECT year, continent, avg(gdpPercap) AS income FROM gapminder GROUP BY ALL
  chart: {kind: line, x: year, y: [income], facet: continent, title: GDP per capita by continent, subtitle: "Average of countries, 1952 to 2007", labels: {income: GDP per capita}}
  draws: 60
  says: Oceania in 2007
line-measures:
  shows: Measures in different units get a panel each, never a second axis.
  sql: SELECT year, lifeExp, gdpPercap FROM gapminder WHERE country = 'Botswana'
  chart: {kind: line, x: year, y: [lifeExp, gdpPercap], title: Health and wealth in Botswana, labels: {lifeExp: Life expectancy, gdpPercap: GDP per capita}}
  draws: 24
  says: "1987"
area:
  shows: Stacked areas.
  sql: SELECT year, continent, sum(pop) AS population FROM gapminder GROUP BY ALL
  chart: {kind: area, x: year, y: [population], color: continent, title: Population by continent, subtitle: 1952 to 2007}
  draws: 60
  says: Asia in 2007
scatter:
  shows: A scatter with a trend line.
  sql: SELECT country, gdpPercap, lifeExp FROM gapminder WHERE year = 2007 AND continent = 'Europe'
  chart: {kind: scatter, x: gdpPercap, y: [lifeExp], label: country, trend: true, title: Richer Europeans live longer, subtitle: "2007", labels: {lifeExp: Life expectancy, gdpPercap: GDP per capita}}
  draws: 30
  says: strong positive correlation
bubble:
  shows: Bubbles, scaled by area, on a logarithmic axis.
  sql: SELECT country, continent, gdpPercap, lifeExp, pop FROM gapminder WHERE year = 2007
  chart: {kind: scatter, x: gdpPercap, y: [lifeExp], color: continent, size: pop, label: country, log: [gdpPercap], title: Life expectancy against GDP per capita, subtitle: "142 countries, 2007", labels: {lifeExp: Life expectancy, gdpPercap: GDP per capita, pop: Population}}
  draws: 142
  says: for Japan
scatter-dense:
  shows: Dense points use WebGL. A number shades them.
  sql: SELECT year, gdpPercap, lifeExp FROM gapminder
  chart: {kind: scatter, x: gdpPercap, y: [lifeExp], color: year, title: Every country in every year, labels: {lifeExp: Life expectancy, gdpPercap: GDP per capita}}
  draws: 1704
  says: 1,704 points
histogram:
  shows: Round bins, and the median.
  sql: SELECT lifeExp FROM gapminder WHERE year = 2007
  chart: {kind: histogram, x: lifeExp, title: How life expectancy is spread across countries, subtitle: "2007", labels: {lifeExp: Life expectancy}}
  draws: 142
  says: The median life expectancy is 71.94 years
box:
  shows: Boxes, ranked by their median.
  sql: SELECT continent, lifeExp FROM gapminder WHERE year = 2007
  chart: {kind: box, x: continent, y: [lifeExp], title: Life expectancy of countries by continent, subtitle: "2007", labels: {lifeExp: Life expectancy}}
  draws: 142
  says: highest for Oceania
pie:
  shows: Too many slices become the largest few and Other.
  sql: SELECT country, sum(pop) AS population FROM gapminder WHERE year = 2007 AND continent = 'Asia' GROUP BY 1
  chart: {kind: pie, x: country, y: [population], title: Where Asia’s people live, subtitle: "2007"}
  draws: 8
  says: China has the highest population
pie-facets:
  shows: A pie for each panel.
  sql: SELECT year, continent, sum(pop) AS population FROM gapminder WHERE year IN (1952, 2007) GROUP BY ALL
  chart: {kind: pie, x: continent, y: [population], facet: year, title: Each continent’s share of the population}
  draws: 10
  says: Asia in 2007
heatmap:
  shows: A heatmap, with its values where they fit.
  sql: SELECT year, continent, avg(lifeExp) AS life FROM gapminder WHERE year % 10 = 7 GROUP BY ALL
  chart: {kind: heatmap, x: year, y: [life], color: continent, title: Life expectancy by continent and year, subtitle: Average of countries, labels: {life: Life expectancy}}
  draws: 30
  says: Oceania in 2007
heatmap-week:
  shows: Weekdays and hours in their natural order.
  sql: SELECT Hour, dayname(Date) AS weekday, count(*) AS crimes FROM crimes GROUP BY ALL
  chart: {kind: heatmap, x: Hour, y: [crimes], color: weekday, title: When crimes are reported}
  says: the most crimes
treemap:
  shows: Tiles within their parents.
  sql: SELECT continent, country, sum(pop) AS population FROM gapminder WHERE year = 2007 GROUP BY ALL
  chart: {kind: treemap, x: country, y: [population], color: continent, title: Population by continent and country, subtitle: "2007"}
  draws: 147
  says: China
sankey:
  shows: Flows from one category to another.
  sql: SELECT Region, Industry, sum("Number of Workers") AS workers FROM layoffs WHERE Industry IS NOT NULL GROUP BY ALL
  chart: {kind: sankey, x: Region, y: [workers], color: Industry, title: Workers laid off by region and industry}
  says: the most workers
map-countries:
  shows: Countries by name. Those too small for the outlines are dots.
  sql: SELECT country, lifeExp FROM gapminder WHERE year = 2007
  chart: {kind: map, x: country, y: [lifeExp], title: Life expectancy around the world, subtitle: "2007", labels: {lifeExp: Life expectancy}}
  says: Japan has the highest life expectancy (82.60 years)
map-states:
  shows: US states, by name or by code.
  sql: SELECT State, sum("Number of Workers") AS workers FROM layoffs GROUP BY 1
  chart: {kind: map, x: State, y: [workers], title: Workers laid off by state}
  says: California has the most workers
map-points:
  shows: Points by longitude and latitude.
  sql: SELECT City, Region, avg(Longitude) AS longitude, avg(Latitude) AS latitude, sum("Number of Workers") AS workers FROM layoffs WHERE Latitude IS NOT NULL AND City IS NOT NULL GROUP BY ALL
  chart: {kind: map, x: longitude, y: [latitude], color: Region, size: workers, label: City, title: Workers laid off by city}
  says: has the most workers
map-geojson:
  shows: Your own GeoJSON, lying beside the table. A place that it lacks is named.
  sql: SELECT district, sum(trees) AS trees FROM districts GROUP BY 1
  chart: {kind: map, x: district, y: [trees], title: Street trees by district}
  draws: 4
  says: Hillside has the most trees (5,300)
value:
  shows: A single value.
  sql: SELECT sum(pop) AS total_population FROM gapminder WHERE year = 2007 AND continent = 'Europe'
  chart: {kind: value, y: [total_population], title: The population of Europe, subtitle: "2007"}
  draws: 1
  says: The total population is 586,098,529
map-close-up:
  shows: Points within a city, with their extent in place of outlines.
  sql: SELECT Longitude, Latitude FROM crimes WHERE "Primary Type" = 'THEFT'
  chart: {kind: map, x: Longitude, y: [Latitude], title: Where thefts happened}
  says: The map shows
value-several:
  shows: Several values of one row.
  sql: SELECT country, pop, gdpPercap FROM gapminder WHERE year = 2007 AND country = 'China'
  chart: {kind: value, x: country, y: [pop, gdpPercap], title: China in two numbers, subtitle: "2007", labels: {pop: Population, gdpPercap: GDP per capita}}
  draws: 2
  says: 1,318,683,096
table:
  shows: A table has no picture. Its rows are the answer.
  sql: SELECT country, pop FROM gapminder WHERE year = 2007 AND continent = 'Oceania'
  chart: {kind: table, labels: {pop: Population}}
  says: Australia (20,434,176) and New Zealand (4,115,771)
