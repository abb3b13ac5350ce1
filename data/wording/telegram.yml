# What the bot says only on Telegram. To change a line, put it, in both languages, in HOME/wording/telegram.yml.

# The command menu, and the list under /help
menu_start:
  en: Say hello and see example questions
  zh: 开始，看看可以问什么
menu_help:
  en: What I can do
  zh: 使用说明
menu_ask:
  en: Ask about a problem
  zh: 提一个问题
menu_car:
  en: Show or change your car
  zh: 查看或更换车型
menu_reset:
  en: Forget the car and the question
  zh: 清除车型和问题，重新开始

# Commands
ask_what:
  en: What is your car, and what is it doing?
  zh: 你开的是什么车，遇到了什么问题？
which_car:
  en: Which car do you have? Tell me its model, such as Camry.
  zh: 你开的是什么车？告诉我车型就行，比如“迈腾”。
current_car:
  en: We are talking about the {car}. To change it, send /car and another model, or /car any for all cars.
  zh: 现在聊的是{car}。要换车，发送 /car 加车型；不限车型，发送 /car 不限。
unknown_car:
  en: I do not know that car. Try its make and model, such as /car Toyota Camry.
  zh: 我不认识这款车。试试品牌加车型，比如 /car 大众迈腾。
unknown_command:
  en: I do not know that command. Just describe the problem, or see /help.
  zh: 没有这个命令。直接描述问题就行，也可以看看 /help。
# What may follow /car to mean all cars, with | between.
any_car:
  en: any | any car | all | all cars | none | clear
  zh: 不限 | 不限车型 | 所有 | 所有车型 | 全部 | 清除

# Messages that are not answered
text_only:
  en: I can only read text. Please type your car and what it is doing.
  zh: 我只能看懂文字，请打字告诉我车型和问题。
too_fast:
  en: That is more than I can keep up with. Please wait a minute, then try again.
  zh: 消息太快了，请等一分钟再试。

# Groups
in_groups:
  en: In a group, use /ask or reply to one of my messages. Each member has a conversation of their own.
  zh: 在群里请用 /ask 提问，或直接回复我的消息。每位成员的对话互不影响。
reply_with_number:
  en: To choose, reply to this message with a number.
  zh: 回复这条消息并输入编号即可选择。

group_id:
  en: "This group's id is {id}."
  zh: 本群的 ID 是 {id}。
# Sent once, in both languages, to a group whose talk becomes a source.
group_notice:
  en: >-
    From now on I keep what members write in this group, with their names and Telegram ids, to answer questions about
    cars. Your words and your name may be shown to people outside this group, also on the web. I collect nothing from
    before this notice. If you edit a message, my copy changes too. Telegram does not tell me when you delete one, so
    first edit it to say [deleted]. To have all your messages removed and kept out, ask the group's admins.
  zh: 从现在起，我会保存成员在本群的发言及其昵称和 Telegram ID，用来回答汽车问题。你的发言和昵称可能会展示给群外的人，包括在网页上。本通知之前的消息不会被收集。你编辑消息后，我保存的内容也会随之更新。Telegram 不会告诉我哪些消息被删除，所以删除前请先把它编辑为 [deleted]。如需移除你的全部发言并不再收集，请联系群管理员。

# An agent's replies
staff:
  en: Forum staff
  zh: 论坛客服
reply_to_staff:
  en: To answer, reply to this message.
  zh: 回复这条消息即可继续和客服沟通。

# Shown over the chat after a press, up to 100 characters
not_yours:
  en: These buttons are for the member who asked. Send /ask with your own question.
  zh: 这些按钮属于提问的成员。请用 /ask 提出你自己的问题。
dead_button:
  en: That button no longer works. Please ask again.
  zh: 这个按钮已失效，请重新提问。
