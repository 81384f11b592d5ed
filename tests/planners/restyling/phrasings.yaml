# Model-written. Each entry is a chart of test_restyle.py, any fields that it has already, what must change, and ways to ask.
# `gives` may also be `problem` (about looks, but not done) or `nothing` (not about looks).
- chart: bars
  gives: {title: Where we sell}
  say: ['title: Where we sell', change the title to Where we sell, 'change the title to "Where we sell"', call it Where we sell,
    "Please title it 'Where we sell'.", 'can you rename the chart to Where we sell?', the title should be Where we sell,
    make the title Where we sell, use Where we sell as the title, titled “Where we sell”, set the heading to Where we sell,
    title "Where we sell", add a title saying Where we sell, 'give it the title "Where we sell"', Title = Where we sell,
    I'd like the headline to read Where we sell, retitle it Where we sell, 'put a title on it: Where we sell', 'new title: Where we sell', put "Where we sell" as the title,
    title it Where we sell, title Where we sell, change title to Where we sell]
- {chart: bars, gives: {title: Q4 review}, say: ['title: Q4 review']}
- {chart: bars, gives: {title: 'Sales, costs and what we do now'}, say: ['title it Sales, costs and what we do now']}
- {chart: bars, gives: {title: only East and remove the legend}, say: ['title: "only East and remove the legend"']}
- {chart: bars, gives: {title: 'Who leads?'}, say: ['title: Who leads?']}
- {chart: bars, gives: {title: Red}, say: ['title: "Red"']}
- chart: bars
  gives: {subtitle: Before tax}
  say: ['subtitle: Before tax', add a subtitle "Before tax", set the subtitle to Before tax, add a subtitle that says Before tax, subtitle Before tax]
- chart: bars
  gives: {source: Our ledger}
  say: ['source: Our ledger', 'add a source line: Our ledger', set the source to Our ledger, cite Our ledger as the source, 'add source "Our ledger"',
    say the data comes from Our ledger, credit Our ledger as the source, add a source line saying Our ledger, 'add source: Our ledger']
- chart: bars
  gives: {y_title: Takings}
  say: [label the y axis Takings, 'y-axis title: Takings', change the y axis label to Takings, rename the vertical axis to Takings,
    the y axis should say Takings, 'ylabel "Takings"', set the title of the y axis to Takings, call the y-axis "Takings"]
- {chart: bars, gives: {x_title: Area, y_title: Takings}, say: [label the x axis Area and label the y axis Takings, label the x axis Area and the y axis Takings]}
- {chart: bars, has: {horizontal: true}, gives: {y_title: Takings}, say: [label the x axis Takings]}
- {chart: bars, gives: {x_title: '', y_title: ''}, say: [remove the axis titles, no axis labels]}
- {chart: bars, gives: {hidden: [title]}, say: [remove the title, no title, get rid of the heading, turn the title off]}
- {chart: bars, gives: {hidden: [title, gridlines], legend: false}, say: ['remove the title, gridlines and the legend']}
- {chart: bars, has: {hidden: [title]}, gives: {hidden: []}, say: [put the title back, show the title again]}
- {chart: bars, has: {source: x}, gives: {source: ''}, say: [remove the source, drop the source line]}
- chart: bars
  gives: {fill: green}
  say: [make the bars green, make it green, green, in green please, green bars, colour it green, use green, change the color to green,
    'can you paint the columns green?', the bars should be green, I want green bars, set bar color to green, turn them all green,
    'color: green', use green for the bars, make the chart green instead of blue, change the colour of the bars to green, use a green colour scheme]
- {chart: bars, gives: {fill: '#1a2b3c'}, say: ['make the bars #1A2B3C']}
- {chart: months, gives: {fill: dark blue}, say: [make the line dark blue, dark blue line]}
- chart: bars
  gives: {member_colors: {South: red}, rest_color: grey}
  say: [colour South red and the rest grey, 'make south red, everything else grey', South in red and the others in grey,
    'use red for South, grey for the rest', make the South bar red and all other bars grey, show South in red with the rest in grey,
    paint the South region red and leave the remaining regions grey]
- {chart: bars, gives: {member_colors: {East: red, West: red}}, say: [make East and West red, make the top two red, colour bars above 350k red]}
- {chart: bars, gives: {member_colors: {East: red, West: blue}}, say: [make East red and West blue, 'East: red, West: blue']}
- {chart: products, gives: {member_colors: {Tables: red}}, say: [make the negative bars red, show losses in red]}
- {chart: measures, gives: {member_colors: {cost: orange}}, say: [make cost orange, colour the cost line orange]}
- chart: bars
  gives: {highlighted: [South]}
  say: [highlight South, Highlight the south bar., emphasize South, make South stand out, draw attention to the South region, call out South,
    grey out everything except South, with South highlighted, highlight the lowest, highlight the smallest bar, highlight Suoth,
    can you highlight just South, make South a different colour, mark South, highlight the region with the lowest sales, highlight the bar for South]
- {chart: bars, gives: {highlighted: [South], member_colors: {South: red}}, say: [highlight South in red, with South highlighted in red]}
- {chart: bars, gives: {highlighted: [East, West], member_colors: {East: red, West: red}}, say: [highlight East and West in red]}
- {chart: bars, has: {highlighted: [South]}, gives: {highlighted: [South, West]}, say: [also highlight West, highlight West too]}
- {chart: bars, has: {highlighted: [South]}, gives: {highlighted: []}, say: [remove the highlight, unhighlight South, no highlighting, reset the colours]}
- {chart: products, gives: {highlighted: [Pens and Ink, Labels]}, say: [highlight Pens and Ink and Labels, 'highlight pens and ink, labels']}
- {chart: months, gives: {highlighted: ['2020-03-01']}, say: [highlight March 2020, highlight 2020-03, highlight Mar 2020]}
- {chart: series, gives: {highlighted: [Retail]}, say: [highlight the Retail line]}
- chart: bars
  gives: {order: [East, West, Central, South]}
  say: ['order East, West, Central, South', 'order them East, West, Central and South', 'sort the regions as East, West, Central, South',
    'put them in this order: East, West, Central, South', reorder east west central south, 'order: East, West, Central, South',
    arrange the bars East then West then Central then South, 'change the order to East, West, Central, South', 'show East, West, Central, South in that order']
- {chart: bars, gives: {order: [South]}, say: [put South first, move South to the top, start with South, South first]}
- {chart: bars, gives: {order: [East, Central, South, West]}, say: [put West last, move West to the end]}
- chart: bars
  gives: {sort: descending}
  say: [sort descending, sort it, sort by value, sort by sales, biggest first, highest to lowest, order from largest to smallest, in descending order,
    sort the bars high to low, rank them, sort desc, put the largest on top, sort by total sales in decreasing order, sort sales descending]
- {chart: bars, gives: {sort: ascending}, say: [sort ascending, lowest first, reverse the order, low to high, 'sort by sales, ascending', smallest to largest, sort it the other way round]}
- {chart: bars, gives: {sort: a-z}, say: [alphabetically, sort alphabetically, sort by name, sort by region, A to Z, in alphabetical order, sort the regions a-z, alphabetize]}
- {chart: bars, gives: {sort: z-a}, say: [reverse alphabetical order, sort by name descending, Z-A]}
- {chart: months, gives: {sort: natural}, say: [sort chronologically, sort by month, oldest first]}
- chart: products
  gives: {value_labels: false}
  say: [remove the value labels, remove the labels from the bars, no labels, hide the labels, turn off data labels, get rid of the numbers on the bars,
    take the labels off, don't show the values, without labels, take the numbers off the bars, lose the labels, I don't need the data labels]
- {chart: months, gives: {value_labels: true}, say: [add data labels, show the values, label each point, put the numbers on the points, show value labels on the chart, add labels]}
- {chart: series, gives: {legend: false}, say: [hide the legend, no legend, legend off, remove the key]}
- {chart: series, gives: {legend: true}, say: [show the legend, add a legend, bring back the legend]}
- chart: months
  gives: {y_range: [0, 50000]}
  say: ['y axis from 0 to 50,000', set the y-axis range to 0-50k, make the y axis go from 0 to 50000, limit the vertical axis between 0 and $50k,
    start the y axis at 0 and end at 50k, 'y range: 0 to 50000']
- {chart: months, gives: {y_range: [0, null]}, say: [start the y axis at zero, start at 0, make the axis start from zero, y axis should start at 0, set y min to 0]}
- {chart: months, gives: {y_range: [null, 500]}, say: [cap the y axis at 500, set the y axis maximum to 500, set the max of the y axis to 500]}
- {chart: months, gives: {x_range: ['2020-01-01', '2020-06-30']}, say: [set the x axis from January 2020 to June 2020]}
- {chart: bars, gives: {log: [total_sales]}, say: [log scale, use a logarithmic scale, make the y axis logarithmic, put it on a log scale, log y axis, switch to a log axis]}
- {chart: points, gives: {log: [weight]}, say: [log scale on the x axis, use a log scale for weight]}
- {chart: bars, has: {log: [total_sales]}, gives: {log: []}, say: [linear scale, remove the log scale, back to linear]}
- {chart: bars, gives: {horizontal: true}, say: [horizontal, make it horizontal, horizontal bars, flip the axes, turn it sideways, as a horizontal bar chart, swap x and y, show it horizontally]}
- {chart: products, gives: {horizontal: false}, say: [vertical bars, make them upright]}
- {chart: stacks, gives: {stack: group}, say: [side by side, unstack, grouped bars instead, put the bars next to each other, make it a grouped bar chart]}
- {chart: stacks, gives: {stack: stack}, say: [stack them, stacked, make it stacked]}
- {chart: stacks, gives: {stack: percent}, say: [100% stacked, make it a 100% stacked bar chart]}
- {chart: bars, gives: {numbers: {decimals: 0, compact: false}}, say: [no decimals, round to whole numbers, drop the decimals, round the numbers]}
- {chart: bars, gives: {numbers: {decimals: 2, compact: false}}, say: [two decimal places, show 2 decimals, round the values to 2 dp]}
- {chart: bars, gives: {numbers: {compact: false}}, say: [show full numbers, don't abbreviate, write the numbers in full, use thousands separators, show the exact values]}
- {chart: bars, gives: {numbers: {compact: true}}, say: [in thousands, abbreviate the numbers, show values in K]}
- {chart: bars, gives: {numbers: {prefix: $}}, say: [add dollar signs, format as currency, put a $ in front of the numbers, show the values in dollars, format the y axis as dollars]}
- {chart: bars, gives: {numbers: {prefix: €}}, say: [use the euro sign, format as euros]}
- {chart: bars, gives: {canvas: slide}, say: [size it for a slide, make it fit a PowerPoint slide, slide size, it's for a presentation]}
- {chart: bars, gives: {canvas: phone}, say: [make it mobile friendly, resize for a phone]}
- chart: months
  gives: {lines: [{at: 60000, label: Target}]}
  say: ['put a dashed line at 60,000 for the target', add a target line at 60k, 'draw a horizontal line at 60000 labelled "Target"', add a target of 60k,
    'add a line at $60,000 and label it Target', show the target of 60k as a dashed line, add a reference line at y=60000 called Target,
    add a line for the target at 60k, draw a line at our 60k target, add a 60k target line]
- {chart: months, gives: {lines: [{at: 500, dash: dot, color: red}]}, say: [add a red dotted line at 500, draw a dotted line across at 500 in red]}
- {chart: months, gives: {lines: [{at: '2020-03-01', axis: x}]}, say: [add a vertical line at March 2020, draw a line at 2020-03-01, 'put a marker on March 1, 2020']}
- {chart: months, gives: {lines: [{at: '2020-03-01', axis: x, label: Lockdown}]}, say: [add a vertical line at March 2020 to mark the lockdown, mark March 2020 with a line labelled Lockdown]}
- {chart: months, gives: {lines: [{at: 105}, {at: 110}]}, say: [add lines at 105 and 110, put a line at 105 and another at 110]}
- {chart: months, gives: {highlighted: ['2020-03-01', '2020-04-01']}, say: [shade the period from March 2020 to April 2020]}
- {chart: years, gives: {lines: [{at: 2020, axis: x}]}, say: [add a line at 2020]}
- {chart: bars, gives: {lines: [{at: average}]}, say: [add an average line, add a line for the average, draw a line at the mean, show the average as a line, mark the average, add a dashed line showing the overall average]}
- {chart: points, gives: {lines: [{at: 20, axis: x}]}, say: [vertical line at 20, add a line at x = 20]}
- {chart: months, has: {lines: [{at: 5, label: Target}]}, gives: {lines: []}, say: [remove the line, remove the target line, delete the reference lines, remove the line at 5, drop the target]}
- {chart: months, has: {lines: [{at: 5}]}, gives: {lines: [{at: 7}]}, say: [move the line to 7]}
- {chart: months, has: {lines: [{at: 5}]}, gives: {lines: [{at: 5, color: red}]}, say: [make the reference line red]}
- chart: months
  gives: {annotations: [{text: Storm, at: '2020-10-01'}]}
  say: ['add a note at October 2020 saying "Storm"', annotate October 2020 with Storm, 'label Oct 2020 as "Storm"', 'add an annotation "Storm" at 2020-10',
    'put a note on October 2020: Storm', write "Storm" above October 2020, add a note saying Storm at October 2020, mark October 2020 "Storm"]
- {chart: bars, gives: {annotations: [{text: Figures are provisional}]}, say: ['add a footnote: Figures are provisional', add a note that says Figures are provisional]}
- {chart: months, has: {annotations: [{text: a}]}, gives: {annotations: []}, say: [remove the note, delete all annotations]}
- {chart: points, gives: {trend: true}, say: [add a trend line, with a line of best fit, show the regression line, trendline]}
- {chart: points, has: {trend: true}, gives: {trend: false}, say: [remove the trend line]}
- chart: bars
  gives: problem
  say: [make it prettier, highlight Narnia, highlight South and Narnia, make Narnia red, use a bigger font, change the font to Arial, make the background black,
    move the legend to the right, rotate the labels, make the title bigger, make the title red, add a title, thicker bars, stack them, add a trend line,
    'order East, West, Narnia', add a vertical line, add a line at lunchtime, dark mode, the labels are hard to read, make the bars green and highlight Narnia,
    y axis from 9 to 1, use different fonts, make it look more professional, add a note at Narnia saying hello]
- {chart: products, gives: problem, say: [log scale]}
- {chart: months, gives: problem, say: [add a vertical line at March 1920, make March 2020 red]}
- chart: products
  gives: nothing
  say: [only Labels, top 5, sales by colour, orders by title, remove Texas, add profit, red wines only, number of line items by month, remove Labels,
    without Labels, exclude labels, as a pie, make it a line chart, colour by region, sort by discount, add a line for France, order count by month,
    order value by region, show the numbers, show the trend, add a moving average line, only red and white, students by background, in euros,
    as percentages, 'which title sold most?', sales by source, add title, cars in red, what about South, stack by segment, group by month, the highest,
    show only the top 3, average line total, source of leads by month, titles with the most loans, sales for phones, rank of each state by profit,
    show Tables, first quarter, last year, show the average, highlights per game, drop Tables and Labels, red cars by year, show grey squirrels,
    order date by month, colours by sales, show it as a table, '2017', note count by author, limit to 10, from 2019 to 2020, mark up by product, add the total,
    add origin to the legend, give me the title and the price of each film, outliers with a threshold of 3, films with theme Spring,
    show values above 100, zoom in on 2020, label sales by artist, top 5 sorted by price, new orders first, use the median, orders with notes, make it monthly]
- {chart: months, gives: nothing, say: [make it a stacked bar chart, as horizontal bars, add a line for 2019, start from 2020]}
