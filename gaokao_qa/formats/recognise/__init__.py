"""Recognition: styled lines to a paper.

Lines are tidied and classified one by one (`tidy`, `tokens`), weighed in context (`headings`,
`parts`, `sequence`, `starts`), sorted into drafts (`outline`, `keys`) and interpreted (`shared`,
`subquestions`, `questions`); `checks` lists what is doubtful.
"""
